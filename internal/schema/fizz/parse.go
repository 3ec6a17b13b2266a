package fizz

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/racevet/racevet/internal/sqltext"
)

// A call is function(args), perhaps with a block of further calls.
type call struct {
	function string
	args     []value
	block    []call
}

func (c call) arg(i int) value {
	if i < len(c.args) {
		return c.args[i]
	}
	return value{}
}

func (c call) name(i int) string { return sqltext.Quote(c.arg(i).text) }

// A value is a string or a word, a list, or a map.
type value struct {
	text   string
	items  []value
	fields map[string]value
}

// texts reads a list of strings, for which a single one may stand.
func (v value) texts() []string {
	if v.items == nil {
		return []string{v.text}
	}
	texts := make([]string, len(v.items))
	for i, item := range v.items {
		texts[i] = item.text
	}
	return texts
}

var token = regexp.MustCompile("(?s)" + `"(?:\\"|[^"])*"|` + "`[^`]*`" + `|(?:#|//)[^\n]*|[\w.-]+|\S`)

// maxDepth bounds the nesting of blocks and values.
const maxDepth = 20

type parser struct {
	tokens []string
	depth  int
	err    error
}

// parse reads a script that is only calls. Variables, conditions and loops are an error.
func parse(script string) ([]call, error) {
	p := &parser{}
	for _, t := range token.FindAllString(script, -1) {
		if t[0] != '#' && t != ";" && !strings.HasPrefix(t, "//") {
			p.tokens = append(p.tokens, t)
		}
	}
	var calls []call
	for len(p.tokens) > 0 {
		calls = append(calls, p.call())
	}
	return calls, p.err
}

// quotedTokens is how much of a script an error shows, so that the place can be found.
const quotedTokens = 4

func (p *parser) fail(wanted string) {
	if p.err == nil && len(p.tokens) == 0 {
		p.err = fmt.Errorf("want %s before the end of the file", wanted)
	} else if p.err == nil {
		p.err = fmt.Errorf("want %s before %q", wanted, strings.Join(p.tokens[:min(len(p.tokens), quotedTokens)], " "))
	}
	p.tokens = nil
}

func (p *parser) take(t string) bool {
	if len(p.tokens) == 0 || p.tokens[0] != t {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *parser) expect(t string) {
	if !p.take(t) {
		p.fail(t)
	}
}

// until reads items up to a closing bracket.
func (p *parser) until(closing string, item func()) {
	if p.depth++; p.depth > maxDepth {
		p.fail("less nesting")
	}
	for p.err == nil && !p.take(closing) {
		item()
		p.take(",")
	}
	p.depth--
}

func (p *parser) call() call {
	c := call{function: p.value().text}
	p.expect("(")
	p.until(")", func() { c.args = append(c.args, p.value()) })
	if p.take("{") {
		p.until("}", func() { c.block = append(c.block, p.call()) })
	}
	return c
}

func (p *parser) value() value {
	var v value
	switch {
	case len(p.tokens) == 0:
		p.fail("a value")
	case p.take("["):
		p.until("]", func() { v.items = append(v.items, p.value()) })
	case p.take("{"):
		v.fields = map[string]value{}
		p.until("}", func() {
			key := p.value().text
			p.expect(":")
			v.fields[key] = p.value()
		})
	default:
		v.text, p.tokens = p.tokens[0], p.tokens[1:]
		if len(v.text) > 1 && (v.text[0] == '"' || v.text[0] == '`') {
			v.text = strings.ReplaceAll(v.text[1:len(v.text)-1], `\"`, `"`)
		}
	}
	return v
}
