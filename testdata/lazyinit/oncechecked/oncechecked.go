// A later caller sees that the Once has left nothing, and gets an error too.

package oncechecked

import (
	"errors"
	"os"
	"sync"
)

type Keys struct {
	once sync.Once
	pem  []byte
}

func (k *Keys) PEM() (pem []byte, err error) {
	k.once.Do(func() { k.pem, err = os.ReadFile("signing.pem") })
	if len(k.pem) == 0 {
		return nil, errors.New("no key")
	}
	return k.pem, err
}
