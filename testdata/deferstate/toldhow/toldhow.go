// The deferred call passes the error on along with the flag.

package toldhow

import "os"

type Loader struct {
	data []byte
	done bool
}

func (l *Loader) Load(name string, outcomes chan<- error) (err error) {
	defer func() {
		l.done = true
		outcomes <- err
	}()
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	l.data = data
	return nil
}

func (l *Loader) Done() bool { return l.done }
