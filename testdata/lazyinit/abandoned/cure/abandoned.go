// A failure ends the program.

package abandoned

import (
	"log"
	"os"
	"sync"
)

type Dictionary struct {
	once  sync.Once
	words map[string]bool
}

func (d *Dictionary) Has(word string) bool {
	d.once.Do(func() {
		d.words = map[string]bool{}
		text, err := os.ReadFile("words")
		if err != nil {
			log.Fatal(err)
		}
		d.words[string(text)] = true
	})
	return d.words[word]
}
