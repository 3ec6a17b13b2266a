// Package link joins the flow code of many packages into one program, without running any of it.
//
// It ties each call to a function of the program or to an entry of the catalog, lists the types that may
// stand behind each interface, and builds the call graph. From the graph it works out what each function
// can reach, which tells the interpreter what is worth following, and which code is dead.
//
// Every answer errs on the side of more: more implementers, more callers, more that is reached.
package link

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/memo"
)

// Program is one or more roots, with all the followed packages beneath them. It is safe for concurrent use.
type Program struct {
	Roots []*Unit
	// Units lists the packages, each after its imports.
	Units []*Unit
	// Functions lists the functions of all units, by their Index.
	Functions []*Function
	// Skipped names the functions that have no code, and Unmatched the declared functions that the program does not have.
	Skipped   []finding.Skip
	Unmatched []config.Function

	declared     []config.Function
	units        map[string]*Unit
	functions    map[string]*Function
	decls        map[string]*Decl
	variables    map[string]bool
	mutated      map[string]bool
	boilerWrites map[string]boilerWrite
	// boxed lists the types that are converted to each interface.
	boxed  map[string][]*flow.Type
	boxers map[string][]*Function

	libraries    memo.Map[string, *catalog.Library]
	implementers memo.Map[string, []*flow.Type]
}

// Unit is a package of the program.
type Unit struct {
	*flow.Package
	Index     int
	Functions []*Function
	Init      *Function
	// Callees holds what each operand that names a function stands for.
	Callees []*Callee

	// offered says that it lies beneath a root which is a library.
	offered bool
}

// Decl is a named type of the program.
type Decl struct {
	*flow.Decl
	Unit *Unit
}

// Method finds a member of the type's method set, or gives nil.
func (d *Decl) Method(name string) *flow.Method {
	if i := slices.IndexFunc(d.Methods, func(m flow.Method) bool { return m.Name == name }); i >= 0 {
		return &d.Methods[i]
	}
	return nil
}

// Target is what one of the type's methods runs.
func (d *Decl) Target(method *flow.Method) *Callee { return d.Unit.Callees[method.TargetID] }

// New links packages, among which are the roots with the given import paths.
func New(packages []*flow.Package, roots []string, declared []config.Function) *Program {
	p := &Program{
		declared: declared, units: map[string]*Unit{}, functions: map[string]*Function{}, decls: map[string]*Decl{},
		variables: map[string]bool{}, mutated: map[string]bool{}, boxed: map[string][]*flow.Type{}, boxers: map[string][]*Function{},
		boilerWrites: map[string]boilerWrite{},
	}
	for _, pkg := range packages {
		p.units[pkg.Path] = &Unit{Package: pkg}
	}
	for _, root := range roots {
		p.Roots = append(p.Roots, p.units[root])
	}
	p.Units = p.Beneath(p.Roots...)
	for i, u := range p.Units {
		u.Index = i
		p.declare(u)
	}
	for _, root := range p.Roots {
		if root.Name != "main" {
			for _, u := range p.Beneath(root) {
				u.offered = !u.Borrowed
			}
		}
	}
	resolved := map[string]*Callee{}
	for _, u := range p.Units {
		p.resolveOperands(u, resolved)
		p.noteBoxings(u)
	}
	for _, function := range declared {
		if resolved[function.Name] == nil && p.functions[function.Name] == nil {
			p.Unmatched = append(p.Unmatched, function)
		}
	}
	p.buildGraph()
	return p
}

// Beneath lists some units and all that they import, each after its imports.
func (p *Program) Beneath(tops ...*Unit) []*Unit {
	var order []*Unit
	seen := map[*Unit]bool{nil: true}
	var visit func(*Unit)
	visit = func(u *Unit) {
		if seen[u] {
			return
		}
		seen[u] = true
		for _, imported := range u.Imports {
			visit(p.units[imported])
		}
		order = append(order, u)
	}
	for _, u := range tops {
		visit(u)
	}
	return order
}

func (p *Program) declare(u *Unit) {
	for _, f := range u.Funcs {
		if write, ok := asBoilerWrite(u, f); ok {
			p.boilerWrites[f.Symbol] = write
			continue
		}
		fn := newFunction(u, f, len(p.Functions))
		p.functions[f.Symbol], p.Functions, u.Functions = fn, append(p.Functions, fn), append(u.Functions, fn)
		if f.Skipped != "" {
			p.Skipped = append(p.Skipped, finding.Skip{Pos: f.Pos(nil), Func: f.Decl, Reason: f.Skipped})
		}
		if f.Init {
			u.Init = fn
		}
	}
	for _, d := range u.Decls {
		// Importers also describe a library's embedded records and unnamed interfaces. The owner's word wins.
		if p.decls[d.Name] == nil || strings.HasPrefix(d.Name, u.Path+".") {
			p.decls[d.Name] = &Decl{d, u}
		}
	}
	for _, name := range u.Mutated {
		p.mutated[name] = true
	}
}

// Unit finds a package by its import path, or gives nil.
func (p *Program) Unit(path string) *Unit { return p.units[path] }

// Function finds a function by its symbol, or gives nil.
func (p *Program) Function(symbol string) *Function { return p.functions[symbol] }

// Decl finds a type by its qualified name, or gives nil for a library's.
func (p *Program) Decl(name string) *Decl { return p.decls[name] }

// HasVariable reports whether a qualified name is that of one of the program's own package variables.
func (p *Program) HasVariable(name string) bool { return p.variables[name] }

// Mutated reports whether a field (Type.field) or a variable is written after its construction.
func (p *Program) Mutated(name string) bool { return p.mutated[name] }

// Main is the main function of a root, or nil if the root is a library.
func (p *Program) Main(root *Unit) *Function {
	if root.Name != "main" {
		return nil
	}
	return p.functions[root.Path+".main"]
}
