# The adapter passes on the SQL of the code under test, whose text it cannot know.
max-unjudged: 100
