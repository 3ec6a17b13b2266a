// Each function stops on purpose, and only one clause of the rule tells so.

package designs

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"log"
	"net/http"
	"os"
	"slices"
)

type Site struct {
	Name string
	Kind string
	Down bool
	Link interface {
		Push(ctx context.Context, text string) error
		Page(ctx context.Context) ([]string, error)
		Size() int
	}
}

func FirstThatWorks(ctx context.Context, sites map[string]Site, note func(string)) {
	for _, s := range sites {
		if err := s.Link.Push(ctx, "hello"); err == nil {
			return
		}
		note(s.Name)
	}
}

func FirstToGiveSomething(sites map[string]Site, job string, try func(Site, string) *Site) {
	for _, s := range sites {
		if try(s, job) != nil {
			return
		}
		_ = os.Remove(s.Name)
	}
}

func SharedQueueIsFull(sites []Site, queue interface{ Offer(string) bool }) {
	for _, s := range sites {
		if !queue.Offer(s.Name) {
			return
		}
		_ = os.Remove(s.Name)
	}
}

type Plan struct{ room int }

func (p *Plan) FieldIsBudget(ctx context.Context, sites map[string]Site) {
	for _, s := range sites {
		if s.Link.Size() > p.room {
			return
		}
		p.room -= s.Link.Size()
		_ = s.Link.Push(ctx, "hello")
	}
}

func Position(ctx context.Context, sites []Site) {
	for i, s := range sites {
		if s.Down && i != 0 {
			return
		}
		_ = s.Link.Push(ctx, "hello")
	}
}

func OneSiteOutOfRetries(ctx context.Context, sites []Site) {
	for _, s := range sites {
		for {
			page, err := s.Link.Page(ctx)
			if err != nil {
				return
			}
			if len(page) == 0 {
				break
			}
		}
	}
}

func TornStream(ctx context.Context, sites map[string]Site) {
	for _, s := range sites {
		if _, err := s.Link.Page(ctx); errors.Is(err, io.ErrUnexpectedEOF) {
			return
		}
	}
}

func SilentFailure(ctx context.Context, sites map[string]Site) {
	for _, s := range sites {
		if err := s.Link.Push(ctx, "hello"); err != nil {
			return
		}
	}
}

func FailFast(ctx context.Context, sites map[string]Site, keepGoing bool) {
	for _, s := range sites {
		if err := s.Link.Push(ctx, "hello"); err != nil && !keepGoing {
			log.Print(err)
			return
		}
	}
}

func write(out io.Writer, name string) error {
	_, err := io.WriteString(out, name)
	return err
}

func SinkBehindHelper(out io.Writer, sites map[string]Site) {
	for name := range sites {
		if err := write(out, name); err != nil {
			log.Print(err)
			return
		}
	}
}

func due(s Site, size int) bool { return len(s.Name) < size }

func CutOffInHelper(sites []Site, size int) {
	for _, s := range sites {
		if !due(s, size) {
			return
		}
		_ = os.Remove(s.Name)
	}
}

func FirstOfItsKind(ctx context.Context, sites []Site) string {
	for _, s := range sites {
		if s.Down {
			return "down"
		}
		_ = s.Link.Push(ctx, "hello")
	}
	return "up"
}

func AnyDown(ctx context.Context, sites []Site) bool {
	for _, s := range sites {
		if s.Down {
			return false
		}
		if s.Link.Push(ctx, "hello") != nil {
			return true
		}
	}
	return false
}

var ErrNone = errors.New("none")

func NeedsOneDown(ctx context.Context, sites []Site) error {
	for _, s := range sites {
		if s.Down {
			return nil
		}
		_ = s.Link.Push(ctx, "hello")
	}
	return ErrNone
}

func ReturnsSentinel(ctx context.Context, sites []Site) error {
	for _, s := range sites {
		if s.Down {
			return ErrNone
		}
		_ = s.Link.Push(ctx, "hello")
	}
	return nil
}

func SendsOutcome(sites []Site, outcomes chan<- error, stopped chan<- string) {
	for _, s := range sites {
		if s.Down {
			outcomes <- ErrNone
			return
		}
		if s.Link == nil {
			stopped <- s.Name
			return
		}
		outcomes <- os.Remove(s.Name)
	}
}

func RefusesTwice(w http.ResponseWriter, sites []Site, tags []string) {
	for _, s := range sites {
		if s.Link == nil {
			http.Error(w, s.Name, http.StatusConflict)
			return
		}
		for _, tag := range tags {
			if tag == s.Kind {
				http.Error(w, s.Name, http.StatusConflict)
				return
			}
		}
		_ = os.Remove(s.Name)
	}
}

func Worker(ctx context.Context, sites func() []Site) {
	for {
		for _, s := range sites() {
			if s.Down {
				return
			}
			_ = s.Link.Push(ctx, "hello")
		}
	}
}

func Sorted(db *sql.DB, limit string) {
	names := load(db)
	slices.Sort(names)
	for _, name := range names {
		if name > limit {
			return
		}
		_ = os.Remove(name)
	}
}

func load(db *sql.DB) (names []string) {
	var name string
	_ = db.QueryRow("SELECT name FROM sites").Scan(&name)
	return append(names, name)
}

func listed() []string { return os.Args }

func NotFromAQuery(limit string) {
	for _, name := range listed() {
		if name > limit {
			return
		}
		_ = os.Remove(name)
	}
}
