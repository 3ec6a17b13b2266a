// The error of the Once is kept in a field, although only the first caller is handed it.

package oncekept

import (
	"os"
	"sync"
)

type Keys struct {
	once sync.Once
	pem  []byte
	Err  error
}

func (k *Keys) PEM() (pem []byte, err error) {
	k.once.Do(func() {
		k.pem, err = os.ReadFile("signing.pem")
		k.Err = err
	})
	return k.pem, err
}
