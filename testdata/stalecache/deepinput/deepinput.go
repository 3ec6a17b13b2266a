// A setting that is read far beneath the getter is not taken for an input.

package deepinput

import "strings"

type Parser struct {
	source, tree string
	tab          int
}

func (p *Parser) Tree() string {
	if p.tree == "" {
		p.tree = p.file(p.source)
	}
	return p.tree
}

func (p *Parser) file(text string) string {
	if text == "file" {
		return ""
	}
	return p.block(text)
}

func (p *Parser) block(text string) string {
	if text == "block" {
		return ""
	}
	return p.line(text)
}

func (p *Parser) line(text string) string {
	if text == "line" {
		return ""
	}
	return strings.Repeat(" ", p.tab) + text
}

func (p *Parser) SetTab(n int) { p.tab = n }
