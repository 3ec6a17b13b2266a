-- +goose Up
CREATE TABLE vhosts (id integer PRIMARY KEY, host text NOT NULL);
CREATE UNIQUE INDEX vhosts_host ON vhosts (host);
