// These flags mean "over", "changed" or "free again", and are due on every path.

package over

import (
	"errors"
	"io"
	"sync/atomic"
)

type Archive struct {
	out    io.WriteCloser
	closed bool
	digest string
}

func (a *Archive) Close(sum func() (string, error)) error {
	defer func() { a.closed = true }()
	digest, err := sum()
	if err != nil {
		return err
	}
	a.digest = digest
	return a.out.Close()
}

func (a *Archive) Write(p []byte) (int, error) {
	if a.closed {
		return 0, errors.New("closed")
	}
	return a.out.Write(p)
}

type Pump struct {
	stopped atomic.Bool
	last    string
}

func (p *Pump) Run(jobs <-chan string, do func(string) error) error {
	defer p.stopped.Store(true)
	for job := range jobs {
		if err := do(job); err != nil {
			return err
		}
		p.last = job
	}
	return nil
}

type Sheet struct {
	changed bool
	title   string
}

func (s *Sheet) Rename(title string, check func(string) error) error {
	defer func() { s.changed = true }()
	if err := check(title); err != nil {
		return err
	}
	s.title = title
	return nil
}

func (s *Sheet) Saved() { s.changed = false }

type Press struct {
	state string
	page  string
}

func (p *Press) Print(render func() (string, error)) error {
	if p.state != "idle" {
		return errors.New("busy")
	}
	p.state = "printing"
	defer func() { p.state = "idle" }()
	page, err := render()
	if err != nil {
		return err
	}
	p.page = page
	return nil
}
