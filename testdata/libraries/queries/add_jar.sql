INSERT INTO jars (shelf) VALUES (?);
