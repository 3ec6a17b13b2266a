package trace

// This file says how entries, calls and events are named to the user.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
)

// request is the entry of which e is only a detached part, or else e.
func (e *Entry) request() *Entry {
	for e.Detached && e.Parent != nil {
		e = e.Parent
	}
	return e
}

// Title is a short name for the entry: that of its function, or its route if the function has no name.
func (e *Entry) Title() string {
	if strings.Contains(e.Name, " ") { // as in "the func at api.go:20"
		return e.route()
	}
	return e.Name
}

// route names the entry by its route, or else by its function.
func (e *Entry) route() string { return cmp.Or(e.request().Route, e.Name) }

// FullTitle names the entry by its route and its function, where it has both.
func (e *Entry) FullTitle() string {
	if e.route() != e.Title() {
		return e.route() + " (" + e.Name + ")"
	}
	return e.Title()
}

// Name is that of the declaration which holds the call's function, with its package.
func (c *Call) Name() string { return c.Func.Package().Name + "." + c.Func.Decl }

// runsAnyStatement reports whether c only sends the statement that it is given, as func(query string, args ...any) does.
func (c *Call) runsAnyStatement() bool {
	isAny := func(t *flow.Type) bool { return t.Kind == flow.Interface && t.Name == "" && !t.Failure }
	return slices.ContainsFunc(c.Func.Params(), func(t *flow.Type) bool { return isAny(t) || (t.Kind == flow.Slice && isAny(t.Elem)) })
}

// Author is the innermost call around e that was written by hand, and says what e does.
func (e *Event) Author() *Call {
	call := Common(e)
	for call.Parent != nil && e.Query != nil && (call.runsAnyStatement() || call.Generated()) {
		call = call.Parent
	}
	return call
}

// Site is the place of e in its Author.
func (e *Event) Site() finding.Pos { return e.Author().PosOf(e) }

// Place is a short name for the Site of e, for use within a sentence.
func (e *Event) Place() string { return e.Site().Cite() }

// Step is a line of a schedule, placed at the Site of e.
func (e *Event) Step(actor, text string) finding.Step { return e.Author().Step(actor, e.Site(), text) }

// Step is a line of a schedule at a place in c, with the calls that lead there from its entry.
func (c *Call) Step(actor string, pos finding.Pos, text string) finding.Step {
	stack := []finding.Frame{{Func: c.Name(), Pos: pos}}
	for at := c.unwrapped(); at.Parent != nil && at.Parent.Depth >= 0; at = at.Parent.unwrapped() {
		if caller := at.Parent; at.Site != nil && !caller.Func.Package().Borrowed {
			stack = append(stack, finding.Frame{Func: caller.Name(), Pos: caller.Func.Pos(at.Site)})
		}
	}
	slices.Reverse(stack)
	return finding.Step{Actor: actor, Pos: pos, Text: text, Entry: c.Entry.FullTitle(), Stack: stack}
}

// unwrapped is c, or for a literal that is run while its maker waits, that maker. A reader takes the two for one function.
//
//	db.InTx(func() error { ... })
func (c *Call) unwrapped() *Call {
	for at := c.Parent; at != nil && c.Func.Literal; at = at.Parent {
		if at == c.Maker {
			return at.unwrapped()
		}
	}
	return c
}
