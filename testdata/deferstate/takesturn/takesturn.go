// The one who is refused until the flag is set takes it down again, so it is a turn and no success.

package takesturn

import (
	"errors"
	"os"
)

type Printer struct {
	free bool
}

func (p *Printer) Print(name string) error {
	defer func() { p.free = true }()
	return os.WriteFile(name, nil, 0o600)
}

func (p *Printer) Reserve() error {
	if !p.free {
		return errors.New("busy")
	}
	p.free = false
	return nil
}
