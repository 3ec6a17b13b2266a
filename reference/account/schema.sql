CREATE TABLE plans (
    name   VARCHAR(64) NOT NULL PRIMARY KEY,
    credit INT         NOT NULL
);

-- Only the lock keeps an address unique, as where the table is sharded by id.
CREATE TABLE accounts (
    id    VARCHAR(64)  NOT NULL PRIMARY KEY,
    email VARCHAR(200) NOT NULL
);

CREATE TABLE credits (
    account_id VARCHAR(64) NOT NULL PRIMARY KEY,
    amount     INT         NOT NULL
);
