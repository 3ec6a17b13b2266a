// The hook is called as part of a clean-up.

package hookinteardown

import "os"

type Loader struct {
	data  []byte
	open  map[string]bool
	OnEnd func()
}

func (l *Loader) Load(name string) error {
	defer func() {
		delete(l.open, name)
		l.OnEnd()
	}()
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	l.data = data
	return nil
}
