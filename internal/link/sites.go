package link

import (
	"slices"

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

// Sites lists the calls of a store in a function's own code.
func (p *Program) Sites(fn *Function) (sites []Site) {
	if !fn.Reaches(Store) || !slices.ContainsFunc(fn.Uses, func(id flow.OperandID) bool { return p.storeCallee(fn.Unit.Callees[id]) != nil }) {
		return nil
	}
	instrs := fn.Body().Instrs
	for i := range instrs {
		in := &instrs[i]
		if (in.Op != flow.Call && in.Op != flow.Go && in.Op != flow.Defer) || in.Args[0] >= 0 {
			continue
		}
		switch c := p.storeCallee(fn.Unit.Callees[^in.Args[0]]); {
		case c == nil:
		case !c.Library.Has(catalog.Unread):
			sites = append(sites, Site{Pos: fn.Pos(in), instr: int32(i)})
		case c.Library.Library != nil || in.Type.CanFail(): // what cannot fail only builds a query
			sites = append(sites, Site{fn.Pos(in), c.Lacking(), int32(i)})
		}
	}
	return sites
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
