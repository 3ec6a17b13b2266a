// Package fixtures holds the programs that the rules are tested on, one directory per rule.
// This file keeps the libraries in go.mod, whichever of them the fixtures import.
package fixtures

import (
	_ "github.com/bsm/redislock"
	_ "github.com/go-redsync/redsync/v4"
	_ "github.com/go-redsync/redsync/v4/redis/goredis/v9"
	_ "github.com/jackc/pgx/v5"
	_ "github.com/jackc/pgx/v5/pgxpool"
	_ "github.com/jmoiron/sqlx"
	_ "github.com/nats-io/nats.go"
	_ "github.com/redis/go-redis/v9"
	_ "github.com/uptrace/bun"
	_ "golang.org/x/sync/errgroup"
	_ "golang.org/x/sync/singleflight"
	_ "gorm.io/gorm"
	_ "gorm.io/gorm/clause"
	_ "xorm.io/xorm"
)
