CREATE TABLE events (
    id     VARCHAR(64) NOT NULL PRIMARY KEY,
    places INT         NOT NULL
);

CREATE TABLE signups (
    id       VARCHAR(64) NOT NULL PRIMARY KEY,
    event_id VARCHAR(64) NOT NULL,
    user_id  VARCHAR(64) NOT NULL,
    active   INT         NOT NULL
);

CREATE TABLE tickets (
    signup_id VARCHAR(64)  NOT NULL PRIMARY KEY,
    holder    VARCHAR(200) NOT NULL CHECK (holder <> '')
);
