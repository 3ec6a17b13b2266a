// Package racetest proves a logic race in your own code, and keeps the proof as a test.
//
// It runs two or three actors, such as requests to a handler, in every order of their steps. A step is an SQL statement,
// a Redis command or a call of [Step]. An order fails if it breaks the test's invariant, or else if its outcome is one that
// no serial order has.
//
//	db := racetest.OpenDB(t, "pgx", dsn)
//	racetest.Check(t, func(s *racetest.Scenario) {
//		s.Exec(db, "DELETE FROM tickets")
//		s.Go(func(ctx context.Context) error { return buy(ctx, db, "ann") })
//		s.Go(func(ctx context.Context) error { return buy(ctx, db, "bob") })
//	})
//
// The code under test is not changed. It is handed a database from [OpenDB], [Connector] or [Driver], a pgx pool from package
// racepgx, or a go-redis client that package raceredis has hooked. The manual is docs/racetest.md in racevet's repository.
package racetest
