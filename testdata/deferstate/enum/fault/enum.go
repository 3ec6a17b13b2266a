// The state becomes ready although the dial failed.

package enum

import "net"

type State int

const (
	StateIdle State = iota
	StateReady
)

type Link struct {
	state State
	conn  net.Conn
}

func (l *Link) Open(dial func() (net.Conn, error)) error {
	defer func() { // want "deferstate"
		l.state = StateReady
	}()
	conn, err := dial()
	if err != nil {
		return err
	}
	l.conn = conn
	return nil
}

func (l *Link) State() State { return l.state }
