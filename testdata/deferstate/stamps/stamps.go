// Each of these stores the time on every path. What is done with it tells them apart.

package stamps

import (
	"errors"
	"sync"
	"time"
)

type Feed struct {
	mu    sync.Mutex
	at    time.Time
	items []string
}

func (f *Feed) Follow(since func(time.Time) ([]string, error)) error {
	now := time.Now()
	defer func() { f.at = now }() // want "sets Feed.at"
	items, err := since(f.at)
	if err != nil {
		return err
	}
	f.items = append(f.items, items...)
	return nil
}

type Forecast struct {
	at   time.Time
	text string
}

func (f *Forecast) Pull(fetch func() (string, error)) error {
	defer func() { f.at = time.Now() }() // want "sets Forecast.at"
	text, err := fetch()
	if err != nil {
		return err
	}
	f.text = text
	return nil
}

func (f *Forecast) Text() (string, error) {
	if time.Since(f.at) > time.Hour {
		return "", errors.New("too old")
	}
	return f.text, nil
}

type Keys struct {
	at  time.Time
	set string
}

func (k *Keys) Pull(fetch func() (string, error)) error {
	if time.Since(k.at) < time.Minute {
		return nil
	}
	defer func() { k.at = time.Now() }()
	set, err := fetch()
	if err != nil {
		return err
	}
	k.set = set
	return nil
}

type Session struct {
	at    time.Time
	reply string
}

func (s *Session) Ask(ask func() (string, error)) error {
	defer func() { s.at = time.Now() }()
	reply, err := ask()
	if err != nil {
		return err
	}
	s.reply = reply
	return nil
}

func (s *Session) Idle() bool { return time.Since(s.at) > time.Hour }
