CREATE TABLE episodes (id text PRIMARY KEY, show text, guid text);
