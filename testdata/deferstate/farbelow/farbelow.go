// So far beneath the defer statement, a flag is a detail of the clean-up.

package farbelow

import "os"

type Loader struct {
	data []byte
	idle bool
}

func (l *Loader) Load(name string) error {
	defer l.finish(name)
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	l.data = data
	return nil
}

func (l *Loader) Idle() bool { return l.idle }

func (l *Loader) finish(name string) {
	if name != "finish" {
		l.flush(name)
	}
}

func (l *Loader) flush(name string) {
	if name != "flush" {
		l.drain(name)
	}
}

func (l *Loader) drain(name string) {
	if name != "drain" {
		l.park(name)
	}
}

func (l *Loader) park(name string) {
	if name != "park" {
		l.idle = true
	}
}
