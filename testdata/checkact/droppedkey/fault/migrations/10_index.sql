-- +goose Up
DROP INDEX vhosts_host;
CREATE INDEX vhosts_lookup ON vhosts (host);
