-- name: get-jar
SELECT sweets FROM jars WHERE id = ?;

-- name: set-jar
UPDATE jars SET sweets = ? WHERE id = ?;

-- name: swap-jar
UPDATE jars SET sweets = ? WHERE id = ? AND sweets = ?;
