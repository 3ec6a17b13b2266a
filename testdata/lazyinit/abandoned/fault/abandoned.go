// A failure leaves the empty table in place for good.

package abandoned

import (
	"os"
	"sync"
)

type Dictionary struct {
	once  sync.Once
	words map[string]bool
}

func (d *Dictionary) Has(word string) bool {
	d.once.Do(func() { // want "half-built"
		d.words = map[string]bool{}
		text, err := os.ReadFile("words")
		if err != nil {
			return
		}
		d.words[string(text)] = true
	})
	return d.words[word]
}
