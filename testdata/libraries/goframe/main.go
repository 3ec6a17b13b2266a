package main

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gogf/gf/v2/database/gdb"
	"github.com/gogf/gf/v2/frame/g"
	"github.com/gogf/gf/v2/net/ghttp"
	"github.com/gogf/gf/v2/os/gcache"
)

var errRefused = errors.New("refused")

type Raft struct {
	Id    int
	Name  string
	Seats int
}

// raftDO has the shape of a generated data object, whose nil fields are left out.
type raftDO struct{ Id, Name, Seats any }

func rafts(ctx context.Context) *gdb.Model { return g.DB().Model("rafts").Safe().Ctx(ctx) }

type (
	Request  struct{ Name string }
	Response struct{}
	dock     struct{ tickets *gcache.Cache }
)

func (*dock) Launch(ctx context.Context, req *Request) (*Response, error) {
	var raft *Raft
	if err := rafts(ctx).Where(raftDO{Name: req.Name}).Scan(&raft); err != nil || raft != nil {
		return nil, errRefused
	}
	_, err := rafts(ctx).Data(raftDO{Name: req.Name}).Insert() // want `checkact: .*rafts by name.*duplicate`
	return nil, err
}

func (*dock) Board(ctx context.Context, req *Request) (*Response, error) {
	raft, err := rafts(ctx).Where("name", req.Name).One()
	if err != nil || raft.IsEmpty() || raft["seats"].Int() <= 0 {
		return nil, errRefused
	}
	_, err = rafts(ctx).Data("seats", gdb.Raw("seats - 1")).Where("name", req.Name).Update() // want `checkact: .*rafts.seats.*limit exceeded`
	return nil, err
}

func (*dock) BoardIfFree(ctx context.Context, req *Request) (*Response, error) {
	if seats, err := rafts(ctx).Where("name", req.Name).Value("seats"); err != nil || seats.Int() <= 0 {
		return nil, errRefused
	}
	n, err := rafts(ctx).Data("seats = seats - 1").Where(g.Map{"name": req.Name, "seats >": 0}).UpdateAndGetAffected()
	if err != nil || n == 0 {
		return nil, errRefused
	}
	return nil, nil
}

// The transaction travels in the context.
func (*dock) BoardLocked(ctx context.Context, req *Request) (*Response, error) {
	return nil, g.DB().Transaction(ctx, func(ctx context.Context, _ gdb.TX) error {
		var raft Raft
		if err := rafts(ctx).Where("name", req.Name).LockUpdate().Scan(&raft); err != nil || raft.Seats <= 0 {
			return errRefused
		}
		_, err := rafts(ctx).WherePri(raft.Id).Update(raftDO{Seats: raft.Seats - 1})
		return err
	})
}

func (*dock) Paddle(ctx context.Context, _ *Request) (*Response, error) {
	if left, err := g.Redis().Get(ctx, "paddles"); err != nil || left.Int() <= 0 {
		return nil, errRefused
	}
	_, err := g.Redis().Decr(ctx, "paddles") // want `checkact: .*paddles.*limit exceeded`
	return nil, err
}

func (d *dock) Punch(ctx context.Context, req *Request) (*Response, error) {
	if seen, _ := d.tickets.Contains(ctx, "ticket:"+req.Name); seen {
		return nil, errRefused
	}
	d.tickets.Set(ctx, "ticket:"+req.Name, true, time.Hour) // want `checkact: .*ticket.*used twice`
	_, err := g.Model("rides").Insert(g.Map{"ticket": req.Name})
	return nil, err
}

var (
	mu           sync.Mutex
	open, locked atomic.Int64
)

func serial(r *ghttp.Request) {
	mu.Lock()
	defer mu.Unlock()
	r.Middleware.Next()
}

func main() {
	s := g.Server()
	s.BindHandler("/open", func(*ghttp.Request) {
		if open.Load() < 10 {
			open.Add(1) // want `checkact: .*limit exceeded`
		}
	})
	s.Group("/", func(group *ghttp.RouterGroup) { group.Bind(&dock{gcache.New()}) })
	s.Group("/admin", func(group *ghttp.RouterGroup) {
		group.Middleware(serial)
		group.POST("/locked", func(*ghttp.Request) {
			if locked.Load() < 10 {
				locked.Add(1)
			}
		})
	})
	s.Run()
}
