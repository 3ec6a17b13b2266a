// The error is kept beside the value.

package onceerror

import (
	"os"
	"sync"
)

type Keys struct {
	once sync.Once
	pem  []byte
	err  error
}

func (k *Keys) PEM() ([]byte, error) {
	k.once.Do(func() { k.pem, k.err = os.ReadFile("signing.pem") })
	return k.pem, k.err
}
