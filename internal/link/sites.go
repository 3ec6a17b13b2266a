package link

import (
	"iter"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
)

// Site is a place where the code calls a store. Sites are found from the types alone, so that
// one which no trace comes to is still counted.
type Site struct {
	Pos finding.Pos
	// Unknown says what the catalog lacks, for a call that it does not describe.
	Unknown string
	// instr is its index in the function's body.
	instr int32
}

// Branch is an edge between two blocks of a function.
type Branch struct {
	Fn   *Function
	Edge int32
}

// LiesBehind reports whether every path to a site in fn takes one of the branches.
func (s Site) LiesBehind(fn *Function, branches map[Branch]bool) bool {
	blocks := fn.Body().Blocks
	reached := make([]bool, len(blocks))
	reached[0] = true
	for _, b := range blocks { // only the edge that closes a loop leads backward
		if b.Start <= s.instr && s.instr < b.End {
			return !reached[b.Index]
		}
		for _, edge := range b.Out {
			reached[edge.To] = reached[edge.To] || (reached[b.Index] && !branches[Branch{fn, edge.Number}])
		}
	}
	return false
}

// Sites lists the places in a function's own code that call a store or an executor, but for those that only relay.
func (x *Executors) Sites(fn *Function) (sites []Site) {
	if !fn.Reaches(Store) {
		return nil
	}
	for i, callee := range fn.namedCalls() {
		in := &fn.Body().Instrs[i]
		site := Site{Pos: fn.Pos(in), instr: int32(i)}
		switch c := x.program.storeCallee(callee); {
		case x.Relays(site.Pos):
		case c == nil:
			if len(x.handedOn(callee, in.Args[1:])) > 0 {
				sites = append(sites, site)
			}
		case !c.Library.Has(catalog.Unread):
			sites = append(sites, site)
		case c.Library.Library != nil || in.Type.CanFail(): // what cannot fail only builds a query
			site.Unknown = c.Lacking()
			sites = append(sites, site)
		}
	}
	return sites
}

// namedCalls yields the index of each instruction that calls a function or a method by its name, with the callee.
func (f *Function) namedCalls() iter.Seq2[int, *Callee] {
	return func(yield func(int, *Callee) bool) {
		instrs := f.Body().Instrs
		for i := range instrs {
			if c := f.calleeOf(&instrs[i]); c != nil && !yield(i, c) {
				return
			}
		}
	}
}

// calleeOf is what an instruction calls by name, or nil. in may be nil.
func (f *Function) calleeOf(in *flow.Instr) *Callee {
	if in == nil || (in.Op != flow.Call && in.Op != flow.Go && in.Op != flow.Defer) || in.Args[0] >= 0 {
		return nil
	}
	return f.Unit.Callees[^in.Args[0]]
}

// Lacking says why the catalog cannot tell what a callee does.
func (c *Callee) Lacking() string {
	if c.Library.Library != nil {
		return "the catalog does not describe " + c.Name
	}
	return "the catalog lacks " + c.Package
}

// storeCallee is the library's function behind a callee that sends something to a store, or else nil.
func (p *Program) storeCallee(c *Callee) *Callee {
	if c == nil || c.Fn != nil {
		return nil
	}
	if c.Library.Sends() {
		return c
	}
	if c.Kind == flow.Abstract && p.units[c.Package] != nil {
		for _, t := range p.Implementations(p.InterfaceOf(c)) {
			if library := p.LibraryMethod(c, t); library != nil && library.Library.Sends() {
				return library
			}
		}
	}
	return nil
}
