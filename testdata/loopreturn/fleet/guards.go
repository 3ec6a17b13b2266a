package fleet

import (
	"context"
	"errors"
	"io"
	"log"
	"sync"
)

func (f *Fleet) SwitchOnMode(ctx context.Context) error {
	for _, s := range f.list {
		switch s.Mode {
		case Parked:
			return nil // want `one element of f.list that is to be left alone ends the loop \(line 12\).*use continue`
		case Repair:
			log.Print("in repair: ", s.ID)
		}
		if err := s.Link.Install(ctx, "wind"); err != nil {
			return err
		}
	}
	return nil
}

func (f *Fleet) TaglessSwitch(ctx context.Context) error {
	for _, s := range f.list {
		got, err := s.Link.Readings(ctx)
		switch {
		case err != nil:
			return err
		case len(got) == 0:
			return err // want "has nothing to do"
		default:
			if err := f.save(ctx, got); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *Fleet) TypeSwitch() {
	for _, s := range f.list {
		switch feed := s.Feed.(type) {
		case io.Closer:
			_ = feed.Close()
		default:
			return // want "lacks what the loop needs"
		}
	}
}

func (f *Fleet) Else(ctx context.Context) {
	for _, s := range f.list {
		if s.Backlog > 0 {
			_ = s.Link.Upload(ctx, nil)
		} else {
			return // want "has nothing to do"
		}
	}
}

func (f *Fleet) ElseIf(ctx context.Context) error {
	for _, s := range f.list {
		if got, err := s.Link.Readings(ctx); err != nil {
			return err
		} else if got == nil {
			return nil // want "lacks"
		} else if err := f.save(ctx, got); err != nil {
			return err
		}
	}
	return nil
}

func (f *Fleet) Inverted(ctx context.Context) {
	for _, s := range f.list {
		if s.Backlog != 0 {
			_ = s.Link.Upload(ctx, nil)
			continue
		}
		return // want "has nothing to do"
	}
}

func (f *Fleet) NamedResults(ctx context.Context) (sent int, err error) {
	for _, s := range f.list {
		var got []Reading
		if got, err = s.Link.Readings(ctx); err != nil {
			return
		}
		if len(got) == 0 {
			return // want "has nothing to do"
		}
		if err = f.save(ctx, got); err != nil {
			return
		}
		sent += len(got)
	}
	return sent, nil
}

func (f *Fleet) ErrorOrEmpty(ctx context.Context) error {
	for _, s := range f.list {
		got, err := s.Link.Readings(ctx)
		if err != nil || len(got) == 0 {
			return err // want "test that case apart"
		}
		if err := f.save(ctx, got); err != nil {
			return err
		}
	}
	return nil
}

func (f *Fleet) ReturnsBool(ctx context.Context) bool {
	for _, s := range f.list {
		if s.Muted {
			return true // want "left alone"
		}
		if s.Link.Upload(ctx, nil) != nil {
			return false
		}
	}
	return true
}

func (f *Fleet) Collect(ctx context.Context) ([]Reading, error) {
	var all []Reading
	for _, s := range f.list {
		got, err := s.Link.Readings(ctx)
		if err != nil {
			return nil, err
		}
		if len(got) == 0 {
			return all, nil // want "has nothing to do"
		}
		all = append(all, got...)
	}
	return all, nil
}

func (f *Fleet) CollectThenSave(ctx context.Context) error {
	var all []Reading
	for _, s := range f.list {
		got, _ := s.Link.Readings(ctx)
		if len(got) == 0 {
			return nil // want "has nothing to do"
		}
		all = append(all, got...)
	}
	return f.save(ctx, all)
}

func (f *Fleet) AddUp(ctx context.Context) (sum float64) {
	for i := 0; i < len(f.list); i++ {
		got, _ := f.list[i].Link.Readings(ctx)
		if len(got) == 0 {
			return sum // want "has nothing to do"
		}
		for _, reading := range got {
			sum += reading.Value
		}
	}
	return sum
}

func (f *Fleet) HelperCondition(text string) {
	for i := range f.Len() {
		s := f.At(i)
		if f.quiet(s) {
			return // want "left alone"
		}
		s.Inbox <- text
	}
}

func (f *Fleet) ConditionInVariable(ctx context.Context, force bool) {
	for _, s := range f.list {
		caughtUp := s.Acked >= s.Seen
		if !force && caughtUp {
			return // want "left alone"
		}
		_ = s.Link.Upload(ctx, nil)
	}
}

func (f *Fleet) AlreadyThere(ctx context.Context, sensor string) error {
	for _, s := range f.list {
		has, err := s.Link.HasSensor(ctx, sensor)
		if err != nil {
			return err
		}
		if has {
			return nil // want "left alone"
		}
		if err := s.Link.Install(ctx, sensor); err != nil {
			return err
		}
	}
	return nil
}

func (f *Fleet) UpToDate(ctx context.Context, latest int) error {
	for _, s := range f.list {
		version, err := s.Link.Firmware(ctx)
		if err != nil {
			return err
		}
		if version == latest {
			return nil // want "left alone"
		}
		if err := s.Link.Install(ctx, "firmware"); err != nil {
			return err
		}
	}
	return nil
}

func (f *Fleet) Sentinel(ctx context.Context) error {
	for _, s := range f.list {
		got, err := s.Link.Readings(ctx)
		if err != nil {
			if errors.Is(err, ErrNotInstalled) {
				return nil // want "lacks"
			}
			return err
		}
		if err := f.save(ctx, got); err != nil {
			return err
		}
	}
	return nil
}

func (f *Fleet) Scanned(ctx context.Context) error {
	for s, err := range f.stream {
		if err != nil {
			return err
		}
		var old int
		if err := s.DB.QueryRowContext(ctx, "SELECT count(*) FROM readings WHERE sent").Scan(&old); err != nil {
			return err
		}
		if old == 0 {
			return nil // want "has nothing to do"
		}
		if _, err := s.DB.ExecContext(ctx, "DELETE FROM readings WHERE sent"); err != nil {
			return err
		}
	}
	return nil
}

func (f *Fleet) Lookup(ids []string, text string) {
	for _, id := range ids {
		s, known := f.byID[id]
		if !known {
			log.Print("unknown station ", id)
			return // want "lacks"
		}
		s.Inbox <- text
	}
}

func (f *Fleet) LoggedError() {
	for id, s := range f.byID {
		if err := s.Link.Ping(); err != nil {
			log.Print(id, err)
			return // want "fails"
		}
	}
}

func (f *Fleet) FullInbox(text string) {
	for _, s := range f.byID {
		select {
		case s.Inbox <- text:
		default:
			return // want "lacks"
		}
	}
}

func (f *Fleet) Spawns() {
	var wg sync.WaitGroup
	for _, s := range f.list {
		if s.Link == nil {
			return // want "lacks"
		}
		wg.Add(1)
		go func() {
			defer wg.Done()
			_ = s.Link.Ping()
		}()
	}
	wg.Wait()
}

func (f *Fleet) Labelled(ctx context.Context) error {
stations:
	for _, s := range f.list {
		for cursor := ""; ; {
			page, err := s.Link.Page(ctx, cursor)
			if err != nil {
				log.Print(err)
				continue stations
			}
			if err := f.save(ctx, page.Readings); err != nil {
				return err
			}
			if !page.HasMore {
				return nil // want "leave only the inner loop"
			}
			cursor = page.Next
		}
	}
	return nil
}

func (f *Fleet) ShortPage(ctx context.Context, size int) error {
	for _, s := range f.list {
		for {
			got, err := s.Link.Readings(ctx)
			if err != nil {
				return err
			}
			if err := f.save(ctx, got); err != nil {
				return err
			}
			if len(got) < size {
				return nil // want "leave only the inner loop"
			}
		}
	}
	return nil
}

func (f *Fleet) FieldsOfMessage(send func(struct{ To string })) {
	for _, s := range f.list {
		var message struct{ To string }
		message.To = s.ID
		if s.Muted {
			return // want "left alone"
		}
		send(message)
	}
}

func (f *Fleet) Stores() {
	for _, s := range f.list {
		if s.Muted {
			return // want "left alone"
		}
		f.status[s.ID] = s.Backlog
	}
}

func (f *Fleet) FailedLookup(ctx context.Context, ids []string, find func(context.Context, string) (*Station, error)) {
	for _, id := range ids {
		s, err := find(ctx, id)
		if err != nil {
			log.Print(id, err)
			return // want "fails"
		}
		if s.Muted {
			continue
		}
		s.Inbox <- "hello"
	}
}

func (f *Fleet) WithinPages(ctx context.Context, next func() []*Station) error {
	for {
		page := next()
		if len(page) == 0 {
			break
		}
		for _, s := range page {
			if s.Muted {
				return nil // want "left alone"
			}
			_ = s.Link.Upload(ctx, nil)
		}
	}
	return nil
}
