CREATE TABLE skippers (id bigint PRIMARY KEY, email text NOT NULL);
CREATE TABLE moorings (id bigint PRIMARY KEY, code text NOT NULL, state text NOT NULL DEFAULT 'open', gone timestamp);
CREATE UNIQUE INDEX one_code ON moorings (code) WHERE state = 'open' AND gone IS NULL;
