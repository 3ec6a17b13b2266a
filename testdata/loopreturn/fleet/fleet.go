// Package fleet looks after weather stations, each with a store of its own.
package fleet

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"iter"
)

var (
	ErrNotInstalled = errors.New("not installed")
	ErrThrottled    = errors.New("throttled")
)

type Mode int

const (
	Live Mode = iota
	Parked
	Repair
	ModeEnd
)

type Reading struct{ Value float64 }

type Page struct {
	Readings []Reading
	HasMore  bool
	Next     string
}

type Link interface {
	Readings(context.Context) ([]Reading, error)
	Page(ctx context.Context, cursor string) (Page, error)
	Firmware(context.Context) (int, error)
	HasSensor(ctx context.Context, name string) (bool, error)
	Upload(context.Context, []Reading) error
	Install(ctx context.Context, name string) error
	Offer(job string) bool
	Ping() error
}

type Station struct {
	ID       string
	Mode     Mode
	Muted    bool
	Terminal bool
	Backlog  int
	Seen     int
	Acked    int
	Link     Link
	DB       *sql.DB
	Inbox    chan string
	Feed     io.Reader
}

type Fleet struct {
	list   []*Station
	byID   map[string]*Station
	stream iter.Seq2[*Station, error]
	status map[string]int
	save   func(context.Context, []Reading) error
	strict bool
	err    error
}

func (f *Fleet) Len() int          { return len(f.list) }
func (f *Fleet) At(i int) *Station { return f.list[i] }

func (f *Fleet) quiet(s *Station) bool { return s.Muted || s.Mode == Parked }

func (f *Fleet) poke(s *Station) bool { return s.Link.Ping() == nil }
