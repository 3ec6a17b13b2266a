package proof

import (
	"crypto/rand"
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"github.com/alicebob/miniredis/v2"
	"github.com/bsm/redislock"
	"github.com/glebarez/sqlite"
	"github.com/racevet/racevet/racetest"
	"github.com/racevet/racevet/racetest/raceredis"
	"github.com/redis/go-redis/v9"
	"gorm.io/driver/mysql"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"example.com/shop/store"
)

// server is the address of a MariaDB, with no database named, as reference/with-servers.sh sets it. Without one, SQLite stands in.
var server = os.Getenv("REFERENCE_MYSQL")

// region is a new database whose statements racetest schedules.
type region struct {
	*store.Store
	db *sql.DB
}

func openRegion(t *testing.T) region {
	t.Helper()
	var db *sql.DB
	var dialect gorm.Dialector
	if server == "" {
		db = racetest.OpenDB(t, "sqlite", filepath.Join(t.TempDir(), "shop.db")+"?_pragma=busy_timeout(5000)&_pragma=synchronous(OFF)")
		dialect = sqlite.Dialector{Conn: db}
	} else {
		db = racetest.OpenDB(t, "mysql", server+createDatabase(t))
		dialect = mysql.New(mysql.Config{Conn: db})
	}
	orm, err := gorm.Open(dialect, &gorm.Config{Logger: logger.Discard})
	must(t, err)
	r := region{&store.Store{DB: orm}, db}
	must(t, r.Migrate())
	return r
}

func createDatabase(t *testing.T) (name string) {
	t.Helper()
	admin, err := sql.Open("mysql", server)
	must(t, err)
	name = "shop_" + rand.Text()
	_, err = admin.Exec("CREATE DATABASE " + name)
	must(t, err)
	t.Cleanup(func() {
		_, err := admin.Exec("DROP DATABASE " + name)
		must(t, err)
		must(t, admin.Close())
	})
	return name
}

// reset leaves the region with only the rows that some statements insert.
func (r region) reset(s *racetest.Scenario, inserts ...string) {
	s.Exec(r.db, "DELETE FROM tickets", "DELETE FROM events", "DELETE FROM coupons")
	s.Exec(r.db, inserts...)
}

// openLocks starts a Redis in this process. The function that it gives frees all locks, for the next order.
func openLocks(t *testing.T) func(*racetest.Scenario) *redislock.Client {
	t.Helper()
	client := raceredis.Hook(redis.NewClient(&redis.Options{Addr: miniredis.RunT(t).Addr()}))
	t.Cleanup(func() { must(t, client.Close()) })
	return func(s *racetest.Scenario) *redislock.Client {
		s.Must(client.FlushAll(s.Context()).Err())
		return redislock.New(client)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
