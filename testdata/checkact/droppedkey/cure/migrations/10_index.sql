-- +goose Up
CREATE INDEX vhosts_lookup ON vhosts (host);
-- +goose Down
DROP INDEX vhosts_host;
