// A zero or a computed value announces nothing.

package zeroed

import "os"

type Loader struct {
	data    []byte
	current string
	size    int
}

func (l *Loader) Load(name string) error {
	defer func() { l.current, l.size = "", len(name) }()
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	l.data = data
	return nil
}

func (l *Loader) State() (string, int) { return l.current, l.size }
