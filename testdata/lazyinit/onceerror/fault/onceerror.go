// Only the first caller learns that the load failed.

package onceerror

import (
	"os"
	"sync"
)

type Keys struct {
	once sync.Once
	pem  []byte
}

func (k *Keys) PEM() ([]byte, error) {
	var err error
	k.once.Do(func() { k.pem, err = os.ReadFile("signing.pem") }) // want "half-built"
	return k.pem, err
}
