// A flag set last guards it.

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
	ok := false
	defer func() {
		if !ok {
			return
		}
		l.state = StateReady
	}()
	conn, err := dial()
	if err != nil {
		return err
	}
	l.conn = conn
	ok = true
	return nil
}

func (l *Link) State() State { return l.state }
