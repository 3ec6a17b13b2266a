-- MySQL and MariaDB have no partial index, but NULLs never collide in a unique one.
ALTER TABLE signups
    ADD COLUMN active_user VARCHAR(64) AS (IF(active = 1, user_id, NULL)) STORED,
    ADD UNIQUE KEY signups_active (event_id, active_user);
