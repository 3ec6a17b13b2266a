// Quote changes the margin only while it runs, and puts it back.

package borrowed

import "strings"

type Page struct {
	margin int
	indent string
}

func (p *Page) Indent() string {
	if p.indent == "" {
		p.indent = strings.Repeat(" ", p.margin)
	}
	return p.indent
}

func (p *Page) Quote(write func()) {
	saved := p.margin
	p.margin = 8
	write()
	p.margin = saved
}

func (p *Page) Columns(margins []int, write func() bool, settle func(int) int) {
	saved := p.margin
	for _, margin := range margins {
		if p.margin = margin; write() {
			saved = settle(saved)
		}
	}
	p.margin = saved
}

func (p *Page) Widen(write func()) {
	p.margin = 8 // want "stale value"
	write()
}
