SELECT count(*) FROM jars WHERE shelf = ?;
