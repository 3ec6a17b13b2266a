// Each goroutine is handed an item of its own. Only the total is common to them.
package main

import (
	"os"
	"sync"
)

type chapter struct{ notes map[string]int }

func (c *chapter) note(word string) bool {
	if len(c.notes) >= 100 {
		return false
	}
	c.notes[word] = 1
	return true
}

type Book struct {
	chapters []*chapter
	total    int
}

func (b *Book) count() bool {
	if b.total >= 1000 {
		return false
	}
	b.total++ // want "limit exceeded"
	return true
}

func (b *Book) Index(word string) {
	var wg sync.WaitGroup
	for i := range b.chapters {
		wg.Add(1)
		go func(c *chapter) {
			defer wg.Done()
			_ = c.note(word) && b.count()
		}(b.chapters[i])
	}
	wg.Wait()
}

func main() {
	b := new(Book)
	for range os.Args {
		b.chapters = append(b.chapters, &chapter{map[string]int{}})
	}
	b.Index(os.Args[0])
}
