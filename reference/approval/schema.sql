CREATE TABLE approvals (
    id       VARCHAR(64)  NOT NULL PRIMARY KEY,
    title    VARCHAR(200) NOT NULL,
    status   VARCHAR(16)  NOT NULL,
    approver VARCHAR(64)  NOT NULL,
    receipt  VARCHAR(64)  NOT NULL
);
