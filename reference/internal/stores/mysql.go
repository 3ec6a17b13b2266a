package stores

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-sql-driver/mysql"
)

type mysqlServer struct {
	remote
	config *mysql.Config
}

func openMySQL(ctx context.Context, dsn string) (*mysqlServer, error) {
	config, err := mysql.ParseDSN(dsn)
	if err != nil {
		return nil, err
	}
	config.MultiStatements = true   // for the schemas
	config.InterpolateParams = true // so that a statement is one call, not a prepare and an execute
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	admin, err := dial(ctx, connector)
	return &mysqlServer{admin, config}, err
}

func (m *mysqlServer) create(ctx context.Context, database string) error {
	return m.exec(ctx, "CREATE DATABASE "+database)
}

func (m *mysqlServer) drop(ctx context.Context, database string) error {
	return m.exec(ctx, "DROP DATABASE "+database)
}

func (m *mysqlServer) connect(ctx context.Context, database string) (*session, error) {
	config := m.config.Clone()
	config.DBName = database
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	opened, err := connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	conn := opened.(rawConn)
	id, err := fetch(ctx, conn, `SELECT CONNECTION_ID()`, nil)
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	thread := fmt.Sprintf(" thread id %s,", id)
	return watch(conn, func(ctx context.Context) (bool, error) { return m.blocked(ctx, thread) }), nil
}

// blocked reads InnoDB's status, because information_schema.INNODB_TRX is a cache that lags.
func (m *mysqlServer) blocked(ctx context.Context, thread string) (bool, error) {
	var kind, name, status string
	if err := m.QueryRowContext(ctx, `SHOW ENGINE INNODB STATUS`).Scan(&kind, &name, &status); err != nil {
		return false, err
	}
	transactions := strings.Split(status, "\n---TRANSACTION ")[1:]
	return slices.ContainsFunc(transactions, func(tx string) bool {
		return strings.Contains(tx, thread) && strings.Contains(tx, "\nLOCK WAIT ")
	}), nil
}

func (*mysqlServer) listTables() string         { return `SHOW TABLES` }
func (*mysqlServer) rebind(query string) string { return query }

func (*mysqlServer) conflict(err error) string {
	if failure, ok := errors.AsType[*mysql.MySQLError](err); ok {
		switch failure.Number {
		case 1213, 1062, 1020: // deadlock, duplicate key, row changed since the snapshot
			return fmt.Sprintf("MySQL error %d", failure.Number)
		}
	}
	return ""
}
