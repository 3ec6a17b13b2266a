// Every failing return comes before the defer.

package failuresfirst

import (
	"os"
	"strings"
	"sync/atomic"
)

type Index struct {
	ready atomic.Bool
	lines []string
}

func (x *Index) Build(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	defer x.ready.Store(true)
	x.lines = strings.Split(string(data), "\n")
	return nil
}
