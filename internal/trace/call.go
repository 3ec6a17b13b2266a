package trace

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
)

// Call is one activation of a function within a trace.
type Call struct {
	Entry  *Entry
	Parent *Call
	Func   *flow.Func
	Depth  int
	Guard  cond.Cond
	// First and End bound the indexes of the events within.
	First, End int
	Exits      []Exit
	// Result is what it returns, or nil.
	Result *Term
	// Returns lists the reads from which its results derive, or what they point to.
	Returns []Origin
	// Fixed says that its arguments carry nothing from a request or a store, so that every such call does the same.
	Fixed bool
	// Middleware says that it is middleware, or a call by middleware, within a handler's trace.
	Middleware bool

	Site *flow.Instr // in Parent
	// Texts holds its arguments that are strings.
	Texts []*Term
	// Maker is the call that made the function value which this one runs.
	Maker      *Call
	fails      cond.Cond
	failsKnown bool
}

// Exit is a return statement.
type Exit struct {
	Guard cond.Cond
	// Fails holds where it returns an error.
	Fails cond.Cond
	// Index is that of the first event after it.
	Index int

	Instr   *flow.Instr
	Affirms cond.Cond // where its boolean result is true
}

// ExitPos is the place of one of c's exits.
func (c *Call) ExitPos(exit Exit) finding.Pos { return c.Func.Pos(exit.Instr) }

// Contains reports whether e happens within c.
func (c *Call) Contains(e *Event) bool { return c.First <= e.Index && e.Index < c.End }

// HandsBack reports whether c gives its caller something that read has found.
func (c *Call) HandsBack(read *Event) bool {
	return slices.ContainsFunc(c.Returns, func(o Origin) bool { return o.Event == read })
}

// ReturnsBool reports whether one of c's results is a boolean.
func (c *Call) ReturnsBool() bool {
	isBool := func(v *Term) bool { return v != nil && v.Type.Kind == flow.Bool }
	return isBool(c.Result) || c.Result != nil && c.Result.Op == OpTuple && slices.ContainsFunc(c.Result.Args, isBool)
}

// PosOf is the place in c of e, or of the call that leads to it.
func (c *Call) PosOf(e *Event) finding.Pos {
	if instr := c.instrOf(e); instr != nil {
		return c.Func.Pos(instr)
	}
	return e.Pos()
}

func (c *Call) instrOf(e *Event) *flow.Instr {
	instr := e.Instr
	for at := e.Call; at != c; at = at.Parent {
		if at.Parent == nil {
			return nil
		}
		instr = at.Site
	}
	return instr
}

// Generated reports whether c runs generated code.
func (c *Call) Generated() bool { return c.Func.Package().Notes.Generated(c.Func.File) }

// around is the innermost of c and its callers that holds e, or else the outermost.
func (c *Call) around(e *Event) *Call {
	for c.Parent != nil && !c.Contains(e) {
		c = c.Parent
	}
	return c
}

// Common is the innermost call that holds all the events and was written by hand.
func Common(first *Event, others ...*Event) *Call {
	call := first.Call
	if len(others) > 0 && (first.Index < 0 || !Outermost(first).Contains(others[0]) && others[0].Index > first.Index) {
		return Common(others[0], others[1:]...) // it comes from before the trace, or from middleware that has returned
	}
	for _, e := range others {
		call = call.around(e)
	}
	// A race on a store within a borrowed package is its caller's. One in its memory is its own, and is not reported.
	borrowed := func() bool { return call.Func.Package().Borrowed && first.Resource.Store != state.Memory }
	for call.Parent != nil && (call.Generated() || borrowed()) {
		call = call.Parent
	}
	return call
}

// InThirdParty reports whether two events lie within one call of a dependency that somebody else publishes.
// What that does to its own store is not for the program's authors to mend.
func InThirdParty(a, b *Event) bool {
	inner, client := a.Call.around(b).Func.Package(), Common(a, b).Func.Package()
	return inner.Borrowed && a.Index >= 0 && publisher(inner.Path) != publisher(client.Path)
}

// publisher is the part of an import path that names who publishes it: a host, and an account on it where many share the host.
func publisher(pkgPath string) string {
	host, rest, _ := strings.Cut(pkgPath, "/")
	if !slices.Contains([]string{"github.com", "gitlab.com", "bitbucket.org", "codeberg.org", "gitee.com"}, host) {
		return host
	}
	account, _, _ := strings.Cut(rest, "/")
	return host + "/" + account
}

// Outermost is the call of the entry in which e happens.
func Outermost(e *Event) *Call {
	call := e.Call
	for call.Parent != nil {
		call = call.Parent
	}
	return call
}

// Finding starts a finding about e, placed in c.
func (c *Call) Finding(e *Event, damage finding.Damage) finding.Finding {
	return finding.Finding{Damage: damage, Pos: c.PosOf(e), Func: c.Func.Decl, Subject: e.Label, Paths: []string{c.Entry.Title()}}
}

// Distance counts the calls from c down to e that do more than pass their arguments on.
func (c *Call) Distance(e *Event) int {
	distance := 0
	for at := e.Call; at != c && at.Parent != nil; at = at.Parent {
		if parent := at.Parent.Func; len(parent.Body().Blocks) > 1 || at.Parent.End-at.Parent.First > at.End-at.First {
			distance++
		}
	}
	return distance
}

// Handler is the outermost call around e that is no middleware, or e's own call if that is.
func (e *Event) Handler() *Call {
	call := e.Call
	for !call.Middleware && call.Parent != nil && !call.Parent.Middleware {
		call = call.Parent
	}
	return call
}

// Client is c, unless c only runs a callback that leads to e. Then it is the call that passed the callback.
func (c *Call) Client(e *Event) *Call {
	for at := e.Call; at != c && at != nil; at = at.Parent {
		if at.Maker != nil && at.Maker.Depth < c.Depth && at.Maker.Contains(e) {
			return at.Maker
		}
	}
	return c
}

// Owner is the innermost call around e that does more than hand on its key.
func Owner(e *Event) *Call {
	call := e.Call
	for call.Parent != nil && len(call.Func.Body().Blocks) <= 4 {
		givenKey := slices.ContainsFunc(call.Texts, func(text *Term) bool { return e.Key.Holds(text) && text.Op == e.Key.Op })
		if !givenKey || slices.ContainsFunc(e.Within, func(lock *Event) bool { return lock.Call == call }) {
			break
		}
		call = call.Parent
	}
	return call
}

// Statement tells one statement of the program from another, also where a helper or two run them all.
type Statement struct {
	resource Resource
	instrs   [3]*flow.Instr
}

// Statement gives e's instruction, and the calls that lead to it.
func (e *Event) Statement() Statement {
	site := Statement{resource: e.Resource, instrs: [...]*flow.Instr{e.Instr, nil, nil}}
	for i, call := 1, e.Call; i < len(site.instrs) && call != nil; i, call = i+1, call.Parent {
		site.instrs[i] = call.Site
	}
	return site
}

// Calls yields the calls around e from the innermost out, and goes on in the trace from which its entry was detached.
func (e *Event) Calls() iter.Seq[*Call] {
	return func(yield func(*Call) bool) {
		for call := e.Call; call != nil && yield(call); {
			call = cmp.Or(call.Parent, call.Entry.Caller)
		}
	}
}
