package main

import (
	"context"
	"errors"
	"net/http"

	"github.com/zeromicro/go-zero/core/stores/redis"
	"github.com/zeromicro/go-zero/core/stores/sqlc"
	"github.com/zeromicro/go-zero/core/stores/sqlx"
	"github.com/zeromicro/go-zero/rest"
	"github.com/zeromicro/go-zero/rest/httpx"
)

var errFull = errors.New("full")

type port struct {
	conn    sqlx.SqlConn
	rds     *redis.Redis
	ferries *ferries
}

func (p *port) board(w http.ResponseWriter, r *http.Request) {
	f, err := p.ferries.find(r.Context(), r.FormValue("id"))
	if err != nil || f.Seats <= 0 {
		httpx.Error(w, errFull)
		return
	}
	f.Seats--
	p.ferries.update(r.Context(), f) // want `checkact: .*ferries.seats.*limit exceeded`
}

func (p *port) park(w http.ResponseWriter, r *http.Request) {
	p.conn.TransactCtx(r.Context(), func(ctx context.Context, s sqlx.Session) error {
		var free int
		if err := s.QueryRowCtx(ctx, &free, "select free from decks where id = 1 for update"); err != nil || free <= 0 {
			return errFull
		}
		_, err := s.ExecCtx(ctx, "update decks set free = free - 1 where id = 1")
		return err
	})
}

func (p *port) redeem(w http.ResponseWriter, r *http.Request) {
	key := "voucher:" + r.FormValue("code")
	if seen, err := p.rds.GetCtx(r.Context(), key); err != nil || seen != "" {
		httpx.Error(w, errFull)
		return
	}
	p.rds.SetexCtx(r.Context(), key, "1", 60) // want `checkact: .*voucher.*used twice`
	p.conn.Exec("insert into refunds (code) values (?)", r.FormValue("code"))
}

// locked keeps the routes behind it from overlapping, in any process.
func (p *port) locked(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		lock := redis.NewRedisLock(p.rds, "cabins")
		if ok, err := lock.AcquireCtx(r.Context()); err != nil || !ok {
			httpx.Error(w, errFull)
			return
		}
		defer lock.Release()
		next(w, r)
	}
}

func (p *port) cabin(w http.ResponseWriter, r *http.Request) {
	var taken int
	if err := p.conn.QueryRow(&taken, "select count(*) from cabins"); err != nil || taken >= 20 {
		httpx.Error(w, errFull)
		return
	}
	p.conn.Exec("insert into cabins (guest) values (?)", r.FormValue("guest"))
}

func main() {
	conn, rds := sqlx.NewMysql("dsn"), redis.New("localhost")
	p := &port{conn, rds, &ferries{sqlc.NewNodeConn(conn, rds), "`ferries`"}}
	server := rest.MustNewServer(rest.RestConf{})
	server.AddRoutes([]rest.Route{{Path: "/board", Handler: p.board}, {Path: "/park", Handler: p.park}})
	server.AddRoute(rest.Route{Path: "/redeem", Handler: p.redeem})
	server.AddRoutes(rest.WithMiddlewares([]rest.Middleware{p.locked}, []rest.Route{{Path: "/cabin", Handler: p.cabin}}...))
	server.Start()
}
