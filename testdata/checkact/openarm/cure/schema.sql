CREATE TABLE players (
    id     serial PRIMARY KEY,
    email  text NOT NULL UNIQUE,
    handle text NOT NULL UNIQUE
);
