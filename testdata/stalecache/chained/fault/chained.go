// The setter resets the first cache, and not the one derived from it.

package chained

import "strings"

type Doc struct {
	text  string
	words []string
	count *int
}

func (d *Doc) Words() []string {
	if d.words == nil {
		d.words = strings.Fields(d.text)
	}
	return d.words
}

func (d *Doc) Count() int {
	if d.count == nil {
		n := len(d.Words())
		d.count = &n
	}
	return *d.count
}

func (d *Doc) SetText(text string) {
	d.text = text // want "stale value"
	d.words = nil
}
