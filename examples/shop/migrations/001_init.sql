CREATE TABLE events (
    id    BIGINT PRIMARY KEY,
    seats INTEGER NOT NULL
);

CREATE TABLE tickets (
    id       BIGSERIAL PRIMARY KEY,
    event_id BIGINT NOT NULL REFERENCES events (id),
    buyer    TEXT NOT NULL
);

CREATE TABLE reminders (
    id   BIGSERIAL PRIMARY KEY,
    sent BOOLEAN NOT NULL DEFAULT FALSE
);
