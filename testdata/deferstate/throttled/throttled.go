// The time of the last attempt only holds the next one back.

package throttled

import (
	"os"
	"time"
)

type Loader struct {
	data  []byte
	tried time.Time
}

func (l *Loader) Load(name string) error {
	if time.Since(l.tried) < time.Minute {
		return nil
	}
	defer func() { l.tried = time.Now() }()
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	l.data = data
	return nil
}

func (l *Loader) Fresh() bool { return time.Since(l.tried) < time.Hour }
