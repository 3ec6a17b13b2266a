CREATE TABLE skippers (id bigint PRIMARY KEY, email text NOT NULL UNIQUE);
