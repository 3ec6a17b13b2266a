package fleet

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"log"
	"time"
)

// Each pair differs only in what shows that the order matters, or that the element is not to blame.

type lease struct {
	station string
	ends    time.Time
}

func leases(db *sql.DB) (all []lease) {
	rows, _ := db.Query("SELECT station, ends FROM leases")
	for rows.Next() {
		var l lease
		_ = rows.Scan(&l.station, &l.ends)
		all = append(all, l)
	}
	return all
}

func leasesByEnd(db *sql.DB) (all []lease) {
	rows, _ := db.Query("SELECT station, ends FROM leases ORDER BY ends")
	for rows.Next() {
		var l lease
		_ = rows.Scan(&l.station, &l.ends)
		all = append(all, l)
	}
	return all
}

func NotYetDue(db *sql.DB, end func(string)) {
	for _, l := range leases(db) {
		if l.ends.After(time.Now()) {
			return // want "left alone"
		}
		end(l.station)
	}
}

func NoneDueFromHere(db *sql.DB, end func(string)) {
	for _, l := range leasesByEnd(db) {
		if l.ends.After(time.Now()) {
			return
		}
		end(l.station)
	}
}

func MayBeSorted(given []lease, now time.Time, end func(string)) {
	for _, l := range given {
		if l.ends.After(now) {
			return
		}
		end(l.station)
	}
}

func (f *Fleet) wake(id string) error {
	if f.byID[id] == nil {
		return errors.New("offline")
	}
	f.byID[id].Inbox <- "wake"
	return nil
}

func (f *Fleet) OneIsOffline(db *sql.DB) {
	for _, l := range leases(db) {
		if err := f.wake(l.station); err != nil {
			log.Print(err)
			return // want "fails"
		}
	}
}

func TheSinkIsGone(db *sql.DB, out *json.Encoder) {
	for _, l := range leases(db) {
		if err := out.Encode(l.station); err != nil {
			log.Print(err)
			return
		}
	}
}

func (f *Fleet) AlreadyFilledIn(ctx context.Context) error {
	for _, s := range f.list {
		if s.Feed != nil {
			return nil // want "left alone"
		}
		if err := s.Link.Install(ctx, "feed"); err != nil {
			return err
		}
	}
	return nil
}

func (f *Fleet) AllReadyAndCurrent(ctx context.Context, promote func() error) error {
	for _, s := range f.list {
		if s.Muted {
			return nil
		}
		version, err := s.Link.Firmware(ctx)
		if err != nil || version == 0 {
			return err
		}
	}
	return promote()
}

func (f *Fleet) EachThenCommit(ctx context.Context, commit func() error) error {
	for _, s := range f.list {
		if s.Muted {
			return nil // want "left alone"
		}
		if err := s.Link.Upload(ctx, nil); err != nil {
			return err
		}
	}
	return commit()
}

func (f *Fleet) AnyHandlerMayEndTheChain() error {
	for _, s := range f.list {
		err := s.Link.Ping()
		if err == nil {
			continue
		}
		if errors.Is(err, ErrThrottled) {
			return nil
		}
		return err
	}
	return nil
}

func (f *Fleet) NilMeansFailure(ctx context.Context) error {
	for _, s := range f.list {
		got, err := s.Link.Readings(ctx)
		if got == nil {
			return err
		}
		_ = f.save(ctx, got)
	}
	return nil
}

func (f *Fleet) PartOfAList() (ids []string) {
	for _, s := range f.list {
		if s.Muted {
			continue
		}
		if s.Link == nil {
			return ids // want "lacks"
		}
		ids = append(ids, s.ID)
	}
	return ids
}

func (f *Fleet) Verdict(other map[string]int) int {
	ahead := false
	for id, n := range f.status {
		if _, ok := other[id]; !ok {
			return 0
		}
		if n > 0 {
			ahead = true
		}
	}
	if ahead {
		return 1
	}
	return 0
}
