// The function stores nothing that the flag could vouch for.

package noresult

import (
	"log"
	"os"
)

type Loader struct {
	data  []byte
	tried bool
}

func (l *Loader) Load(name string) error {
	defer func() { l.tried = true }()
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	log.Print(len(data))
	return nil
}

func (l *Loader) Tried() bool { return l.tried }
