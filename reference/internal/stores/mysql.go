package stores

import (
	"context"
	"database/sql/driver"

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

func (m *mysqlServer) connector(database string) driver.Connector {
	config := m.config.Clone()
	config.DBName = database
	return opener{m.Driver(), func(ctx context.Context) (driver.Conn, error) {
		connector, err := mysql.NewConnector(config)
		if err != nil {
			return nil, err
		}
		return connector.Connect(ctx)
	}}
}

func (*mysqlServer) listTables() string { return `SHOW TABLES` }
