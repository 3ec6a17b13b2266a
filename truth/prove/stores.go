package prove

import (
	"context"
	"crypto/rand"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/go-sql-driver/mysql"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/redis/go-redis/v9"
	gormmysql "gorm.io/driver/mysql"
	gormpostgres "gorm.io/driver/postgres"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"github.com/racevet/racevet/racetest"
	"github.com/racevet/racevet/racetest/raceredis"
	"github.com/racevet/racevet/truth/program"
)

// The variables that name the servers.
const (
	postgresVariable = "REFERENCE_POSTGRES"
	mysqlVariable    = "REFERENCE_MYSQL"
	redisVariable    = "REFERENCE_REDIS"
)

// lockWaitSeconds ends a deadlock that the server cannot see, between one of its locks and one of the program's.
const lockWaitSeconds = "1"

// CheckServers fails unless the environment names all three servers. A driver would take an empty address for its default.
func CheckServers() error {
	for _, variable := range []string{postgresVariable, mysqlVariable, redisVariable} {
		if os.Getenv(variable) == "" {
			return fmt.Errorf("%s is not set; run this under reference/with-servers.sh", variable)
		}
	}
	return nil
}

// stores are one program's handles. pool and orm are nil if its engine is Redis.
type stores struct {
	pool  *sql.DB
	orm   *gorm.DB
	cache *redis.Client
	undo  []func() error
}

func (s *stores) close() (err error) {
	for _, undo := range slices.Backward(s.undo) {
		err = errors.Join(err, undo())
	}
	return err
}

func (s *stores) open(ctx context.Context, p program.Program) error {
	if err := CheckServers(); err != nil {
		return err
	}
	options, err := redis.ParseURL(os.Getenv(redisVariable))
	if err != nil {
		return err
	}
	s.cache = raceredis.Hook(redis.NewClient(options))
	s.undo = append(s.undo, s.cache.Close)

	var dialector gorm.Dialector
	switch p.Design.Engine {
	case program.Redis:
		return nil
	case program.Postgres:
		err = s.openScratch(ctx, postgresConnector, " CASCADE")
		dialector = gormpostgres.New(gormpostgres.Config{Conn: s.pool})
	case program.MariaDB:
		err = s.openScratch(ctx, mysqlConnector, "")
		dialector = gormmysql.New(gormmysql.Config{Conn: s.pool})
	}
	if err != nil {
		return err
	}
	if s.orm, err = gorm.Open(dialector, &gorm.Config{Logger: logger.Discard}); err != nil {
		return err
	}
	return s.exec(ctx, p.Schema)
}

// openScratch makes an empty schema, which MariaDB calls a database, and a pool on it.
func (s *stores) openScratch(ctx context.Context, connect func(schema string) (driver.Connector, error), dropOption string) error {
	schema := "racevet_" + strings.ToLower(rand.Text()[:8])
	server, err := connect("")
	if err != nil {
		return err
	}
	admin := sql.OpenDB(server)
	s.undo = append(s.undo, admin.Close)
	if _, err := admin.ExecContext(ctx, "CREATE SCHEMA "+schema); err != nil {
		return err
	}
	s.undo = append(s.undo, func() error {
		_, err := admin.ExecContext(context.WithoutCancel(ctx), "DROP SCHEMA "+schema+dropOption)
		return err
	})
	scratch, err := connect(schema)
	if err != nil {
		return err
	}
	s.pool = sql.OpenDB(racetest.Connector(scratch))
	s.pool.SetMaxIdleConns(8)
	s.undo = append(s.undo, s.pool.Close)
	return nil
}

func postgresConnector(schema string) (driver.Connector, error) {
	config, err := pgx.ParseConfig(os.Getenv(postgresVariable))
	if err != nil {
		return nil, err
	}
	config.RuntimeParams["search_path"] = schema
	config.RuntimeParams["deadlock_timeout"] = "1ms"
	config.RuntimeParams["lock_timeout"] = lockWaitSeconds + "s"
	return stdlib.GetConnector(*config), nil
}

func mysqlConnector(schema string) (driver.Connector, error) {
	config, err := mysql.ParseDSN(os.Getenv(mysqlVariable))
	if err != nil {
		return nil, err
	}
	config.DBName, config.InterpolateParams = schema, true
	config.Params = map[string]string{"innodb_lock_wait_timeout": lockWaitSeconds}
	return mysql.NewConnector(config)
}

func (s *stores) exec(ctx context.Context, statements []string) error {
	for _, statement := range statements {
		var err error
		if s.pool == nil {
			err = s.cache.Eval(ctx, statement, nil).Err()
		} else {
			_, err = s.pool.ExecContext(ctx, statement)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", statement, err)
		}
	}
	return nil
}

func (s *stores) measure(ctx context.Context, trial program.Trial) (value int, err error) {
	if s.pool == nil {
		return s.cache.Eval(ctx, trial.Measure, nil).Int()
	}
	err = s.pool.QueryRowContext(ctx, trial.Measure).Scan(&value)
	return value, err
}
