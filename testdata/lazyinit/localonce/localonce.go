// The Once lives for one call, so there is no later caller.

package localonce

import (
	"os"
	"sync"
)

func Read() ([]byte, error) {
	var k struct {
		once sync.Once
		pem  []byte
	}

	var err error
	k.once.Do(func() { k.pem, err = os.ReadFile("signing.pem") })
	return k.pem, err
}
