package integration

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/racetest"
)

var errSoldOut = errors.New("sold out")

const (
	check    = "SELECT COUNT(*) FROM tickets WHERE event_id = 1"
	insert   = "INSERT INTO tickets (event_id, buyer) VALUES (1, 'BUYER')"
	ifRoom   = "INSERT INTO tickets (event_id, buyer) SELECT 1, 'BUYER' FROM events WHERE id = 1 AND (" + check + ") < 1"
	touch    = "UPDATE events SET seats = seats + 1 WHERE id = 1"
	touchTwo = "UPDATE events SET seats = seats + 1 WHERE id = 2"
	lockRow  = "SELECT id FROM events WHERE id = 1 FOR UPDATE"

	hidden = "^not proved: SQLite may hide the race"
)

// script runs statements on one connection. It is refused if check finds a ticket, or if an insert finds no room.
func (db shop) script(statements ...string) func(context.Context, string) error {
	return func(ctx context.Context, buyer string) (err error) {
		conn, err := db.Conn(ctx)
		if err != nil {
			return err
		}
		defer func() {
			if err != nil && strings.HasPrefix(statements[0], "BEGIN") {
				_, _ = conn.ExecContext(ctx, "ROLLBACK")
			}
			_ = conn.Close()
		}()
		for _, statement := range statements {
			sold := 0
			if statement == check {
				err = conn.QueryRowContext(ctx, check).Scan(&sold)
			} else if result, failure := conn.ExecContext(ctx, strings.ReplaceAll(statement, "BUYER", buyer)); failure != nil {
				err = failure
			} else if n, _ := result.RowsAffected(); n == 0 && statement == ifRoom {
				sold = 1
			}
			if sold > 0 {
				return errSoldOut
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
}

func TestVerdictsFollowTheEngine(t *testing.T) {
	const pgRR, pgSerial = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ", "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE"
	const plainRead = "SELECT seats FROM events"
	tests := map[string]struct {
		statements []string
		// want is for SQLite, PostgreSQL and MariaDB.
		want [3]string
	}{
		"no transaction":           {[]string{check, insert}, [3]string{"fails", "fails", "fails"}},
		"plain transaction":        {[]string{"BEGIN", check, insert, "COMMIT"}, [3]string{hidden, "fails", "fails"}},
		"immediate transaction":    {[]string{"BEGIN IMMEDIATE", check, insert, "COMMIT"}, [3]string{hidden}},
		"one statement":            {[]string{ifRoom}, [3]string{hidden, "fails", "holds"}},
		"lone writes":              {[]string{"BEGIN", insert, "COMMIT"}, [3]string{"holds", "holds", "holds"}},
		"parent updated first":     {[]string{"BEGIN", touch, check, insert, "COMMIT"}, [3]string{"holds", "holds", "holds"}},
		"parent locked first":      {[]string{"BEGIN", lockRow, check, insert, "COMMIT"}, [3]string{"", "holds", "holds"}},
		"read before the lock":     {[]string{"BEGIN", plainRead, lockRow, check, insert, "COMMIT"}, [3]string{"", "holds", "fails"}},
		"lock in a snapshot":       {[]string{"BEGIN", pgRR, lockRow, check, insert, "COMMIT"}, [3]string{"", "fails"}},
		"serializable":             {[]string{"BEGIN", pgSerial, check, insert, "COMMIT"}, [3]string{"", "holds"}},
		"lock with no transaction": {[]string{lockRow, check, insert}, [3]string{"", "fails", "fails"}},
		"advisory lock":            {[]string{"BEGIN", "SELECT pg_advisory_xact_lock(13)", check, insert, "COMMIT"}, [3]string{"", "holds"}},
		"named lock": {
			[]string{"SELECT GET_LOCK('racevet', 10)", touch, "SELECT RELEASE_LOCK('racevet')"}, [3]string{"", "", "holds"},
		},
	}
	eachEngine(t, func(t *testing.T, db shop) {
		for name, test := range tests {
			if want := test.want[slices.Index(engines, db.engine)]; want != "" {
				t.Run(name, func(t *testing.T) {
					assert.Regexp(t, "^"+want, verdict(t, db.buyers(db.script(test.statements...))))
				})
			}
		}
	})
}

func TestSQLiteInProduction(t *testing.T) {
	db := openShop(t, sqlite)
	assert.Equal(t, "holds", verdict(t, db.buyers(db.script("BEGIN IMMEDIATE", check, insert, "COMMIT")), racetest.ShipsOnSQLite()))

	// With this DSN the driver takes the write lock in BeginTx. Without a write-ahead log, a commit waits for readers.
	for _, dsn := range []string{scratch(t, sqlite) + "&_txlock=immediate", filepath.Join(t.TempDir(), "journal.db") + "?_pragma=busy_timeout(5000)"} {
		db := openShopAt(t, sqlite, dsn)
		assert.Equal(t, "holds", verdict(t, db.buyers(func(ctx context.Context, buyer string) error {
			tx, err := db.BeginTx(ctx, nil)
			if err != nil {
				return err
			}
			defer func() { _ = tx.Rollback() }()
			var sold int
			if err := tx.QueryRowContext(ctx, check).Scan(&sold); err != nil || sold > 0 {
				return errors.Join(err, errSoldOut)
			}
			if _, err := tx.ExecContext(ctx, insert); err != nil {
				return err
			}
			return tx.Commit()
		}), racetest.ShipsOnSQLite()), dsn)
	}
}

func TestOneStatementUnderReadCommitted(t *testing.T) {
	db := openShopAt(t, mariadb, scratch(t, mariadb)+"&tx_isolation=%27READ-COMMITTED%27")
	assert.Equal(t, "fails", verdict(t, db.buyers(db.script(ifRoom))))
}

func TestActorsGetTheDriversColumnTypes(t *testing.T) {
	eachEngine(t, func(t *testing.T, db shop) {
		describe := func(ctx context.Context) (any, error) {
			rows, err := db.QueryContext(ctx, "SELECT * FROM tickets")
			if err != nil {
				return nil, err
			}
			types, err := rows.ColumnTypes()
			text := ""
			for _, column := range types {
				text += fmt.Sprintln(column.Name(), column.DatabaseTypeName(), column.ScanType(), fmt.Sprint(column.Length()))
			}
			return text, errors.Join(err, rows.Close())
		}
		want, err := describe(t.Context())
		require.NoError(t, err)
		report, err := racetest.Explore(t.Context(), func(s *racetest.Scenario) { s.Ask(describe) }, racetest.Replay("A"))
		require.NoError(t, err)
		assert.Equal(t, want, report.Witness.Answers[0].Text)
	})
}

func TestServerBreaksADeadlock(t *testing.T) {
	for _, engine := range []string{postgres, mariadb} {
		t.Run(engine, func(t *testing.T) {
			db := openShop(t, engine)
			report, err := racetest.Explore(t.Context(), func(s *racetest.Scenario) {
				db.reset(s)
				s.Go(func(ctx context.Context) error { return db.script("BEGIN", touch, touchTwo, "COMMIT")(ctx, "") })
				s.Go(func(ctx context.Context) error { return db.script("BEGIN", touchTwo, touch, "COMMIT")(ctx, "") })
			})
			require.NoError(t, err)
			assert.Positive(t, report.Conflicts)
			assert.Zero(t, report.Failures)
			assert.Contains(t, report.String(), "a deadlock")
		})
	}
}

// The actors here drop their contexts and never roll back. The next case's set-up shows that they leave no lock behind.
func TestStuckActorsAreNamed(t *testing.T) {
	eachEngine(t, func(t *testing.T, db shop) {
		inTransaction := func(then func()) func(*racetest.Scenario) {
			return func(s *racetest.Scenario) {
				db.reset(s)
				s.Go(func(context.Context) error {
					tx, err := db.Begin()
					if err == nil {
						_, err = tx.Exec(touch)
						then()
					}
					return err
				})
			}
		}
		quick := racetest.Timeout(time.Second)
		assert.Regexp(t, `(?s)deadlock.*A is blocked by the database in UPDATE events .*\(sql_test.go:\d+\)`,
			verdict(t, inTransaction(func() { _, _ = db.Exec(touch) }), quick))
		assert.Contains(t, verdict(t, inTransaction(func() { panic("boom") })), "panic in A: boom")
		assert.Regexp(t, `left the transaction open that it began at sql_test.go:\d+`, verdict(t, inTransaction(func() {})))
		assert.Equal(t, "fails", verdict(t, db.buyers(db.script(check, insert))))
	})
}

func TestExhaustedPool(t *testing.T) {
	db := openShop(t, sqlite)
	db.SetMaxOpenConns(1)
	assert.Equal(t, "holds", verdict(t, db.buyers(db.script(check, insert))), "one connection is a lock")
	assert.Regexp(t, `(?s)deadlock.*A is at sql_test.go:\d+, in the queue for a pooled connection`,
		verdict(t, db.buyers(func(ctx context.Context, _ string) error {
			tx, err := db.BeginTx(ctx, nil)
			if err != nil {
				return err
			}
			_, err = db.ExecContext(ctx, touch)
			return errors.Join(err, tx.Commit())
		}), racetest.Timeout(time.Second)))
}

func TestGeneratedValuesAreLeftAside(t *testing.T) {
	eachEngine(t, func(t *testing.T, db shop) {
		assert.Equal(t, "holds", verdict(t, func(s *racetest.Scenario) {
			db.reset(s)
			for event := range 2 {
				s.Ask(func(ctx context.Context) (any, error) {
					code, ids := rand.Text()[:7], make([]int, 2)
					for i := range ids {
						query := fmt.Sprintf("INSERT INTO tickets (event_id, buyer) VALUES (%d, '%s') RETURNING id", event, code)
						if err := db.QueryRowContext(ctx, query).Scan(&ids[i]); err != nil {
							return nil, err
						}
					}
					return map[string]any{"ids": ids, "code": code, "at": time.Now()}, nil
				})
			}
		}))
	})
}

func TestEachWriteFailsInTurn(t *testing.T) {
	eachEngine(t, func(t *testing.T, db shop) {
		faults := racetest.Inject(racetest.FailWrites | racetest.LoseReply)
		assert.Equal(t, "holds", verdict(t, db.buyers(db.script(touch, insert))))
		assert.Equal(t, "fails", verdict(t, db.buyers(db.script(touch, insert)), faults))
		assert.Equal(t, "holds", verdict(t, db.buyers(db.script("BEGIN", touch, insert, "COMMIT")), faults))
	})
}

func TestPreparedStatementsUnderAMutex(t *testing.T) {
	eachEngine(t, func(t *testing.T, db shop) {
		mark := map[bool]string{true: "$1", false: "?"}[db.engine == postgres]
		add, err := db.Prepare("INSERT INTO tickets (event_id, buyer) VALUES (1, " + mark + ")")
		require.NoError(t, err)
		buy := func(_ context.Context, buyer string) error {
			var sold int
			if err := db.QueryRow("SELECT COUNT(*) FROM tickets WHERE event_id = "+mark, 1).Scan(&sold); err != nil || sold > 0 {
				return errors.Join(err, errSoldOut)
			}
			_, err := add.Exec(buyer)
			return err
		}
		assert.Equal(t, "fails", verdict(t, db.buyers(buy)))
		var mu sync.Mutex
		assert.Equal(t, "holds", verdict(t, db.buyers(func(ctx context.Context, buyer string) error {
			mu.Lock()
			defer mu.Unlock()
			return buy(ctx, buyer)
		})))
	})
}

func TestWhatATriggerWritesIsCompared(t *testing.T) {
	db := racetest.OpenDB(t, sqlite, scratch(t, sqlite))
	exec(t, db, "CREATE TABLE log (n INT)", "CREATE TABLE total (n INT)",
		"CREATE TRIGGER sums AFTER INSERT ON log BEGIN UPDATE total SET n = NEW.n; DELETE FROM log; END")
	assert.Equal(t, "fails", verdict(t, func(s *racetest.Scenario) {
		s.Exec(db, "DELETE FROM total", "INSERT INTO total VALUES (0)")
		for range 2 {
			s.Go(func(ctx context.Context) error {
				var n int
				if err := db.QueryRowContext(ctx, "SELECT n FROM total").Scan(&n); err != nil {
					return err
				}
				_, err := db.ExecContext(ctx, "INSERT INTO log VALUES (?)", n+1)
				return err
			})
		}
	}))
}

func TestRefusals(t *testing.T) {
	db := openShop(t, sqlite)
	t.Run("background worker", func(t *testing.T) {
		jobs, done := make(chan string), make(chan error)
		defer close(jobs)
		go func() {
			for buyer := range jobs {
				done <- db.script(insert)(context.Background(), buyer)
			}
		}()
		assert.Regexp(t, `used at sql_test.go:\d+ by a goroutine that no actor started`,
			verdict(t, db.buyers(func(ctx context.Context, buyer string) error {
				if err := db.script(check)(ctx, buyer); err != nil {
					return err
				}
				jobs <- buyer
				return <-done
			})))
	})
	t.Run("shared transaction", func(t *testing.T) {
		tx, err := db.Begin()
		require.NoError(t, err)
		defer func() { require.NoError(t, tx.Rollback()) }()
		assert.Contains(t, verdict(t, func(s *racetest.Scenario) {
			s.Go(func(context.Context) error { _, err := tx.Exec(touch); return err })
		}), "a transaction that no actor began")
	})
	t.Run("in memory", func(t *testing.T) {
		memory := racetest.OpenDB(t, sqlite, ":memory:")
		assert.Contains(t, verdict(t, func(s *racetest.Scenario) {
			s.Go(func(context.Context) error { _, err := memory.Exec("SELECT 1"); return err })
		}), "use a file in t.TempDir()")
	})
	t.Run("not wrapped", func(t *testing.T) {
		plain, err := sql.Open(sqlite, db.dsn)
		require.NoError(t, err)
		defer func() { require.NoError(t, plain.Close()) }()
		assert.Contains(t, verdict(t, db.buyers(shop{DB: plain}.script(check, insert))), "no actor took a step")
	})
	t.Run("not reset", func(t *testing.T) {
		assert.Contains(t, verdict(t, func(s *racetest.Scenario) {
			s.Go(func(ctx context.Context) error { return db.script(touch)(ctx, "") })
		}), "must reset")
	})
}
