-- A user has one active sign-up for an event, and any number of cancelled ones. SQLite accepts this too.
CREATE UNIQUE INDEX signups_active ON signups (event_id, user_id) WHERE active = 1;
