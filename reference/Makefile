.PHONY: test servers race prove

# Everything, on embedded SQLite and miniredis. Go's test cache would not notice a changed racevet.
test:
	go test -count=1 ./...

# The proofs and the services' tests on PostgreSQL, MariaDB and Redis.
servers:
	./with-servers.sh go test -count=1 ./internal/proofs ./lease ./cmd/serve

# What the race detector sees when the actors run freely.
race:
	go test -count=1 -race -v -run 'TestUnscheduled|TestRush' ./internal/proofs

# Every failing order, as a timeline.
prove:
	go run ./cmd/prove
