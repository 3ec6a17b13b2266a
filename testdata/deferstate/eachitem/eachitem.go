// A deferred loop over a list is a clean-up.

package eachitem

import "os"

type Loader struct {
	data  []byte
	parts []string
	idle  bool
}

func (l *Loader) Load(name string) error {
	defer func() {
		for range l.parts {
			l.idle = true
		}
	}()
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	l.data = data
	return nil
}

func (l *Loader) Idle() bool { return l.idle }
