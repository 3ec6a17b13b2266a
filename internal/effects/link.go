package effects

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
)

// unit is a package of the program.
type unit struct {
	*flow.Package
	// values holds the value of each operand but a variable.
	values []*Value
	funcs  []*function
	init   *function
	// fake says that it exists for tests.
	fake bool
}

// function is a function of the program.
type function struct {
	*flow.Func
	unit   *unit
	callee *callee
	// handles says that its signature is that of a request handler; observes, that it only logs or measures.
	handles, observes bool
	// locks is +1 if its name says that it takes a lock, and -1 that it frees one.
	locks   int
	reaches reach
	// weight is the number of instructions in it and all that it calls, up to a limit.
	weight  int
	callers []*function
	// outings counts its runs for requests, and refusals those that refused. holds says that one left a lock changed.
	outings, refusals int
	holds             bool
	// ran says that some trace followed it; served, one after start-up; exposed, one that calls it as an outsider would.
	ran, served, exposed bool
}

func (f *function) name() string {
	if f.Literal {
		return fmt.Sprintf("the func at %s:%d", f.File, f.Line)
	}
	return f.unit.Name + "." + f.Decl
}

// callee is what a function operand stands for.
type callee struct {
	*flow.Operand
	fn       *function // nil for a library's
	library  catalog.Func
	declared *config.Function
}

type decl struct {
	*flow.Decl
	unit *unit
}

var fakeName = regexp.MustCompile(`(?i)(^|/|_|\.)(mocks?|fakes?|stubs?|dummy|testutils?|testing)(/|_|$)|(?-i:\.(Mock|Fake|Stub|mock|fake|stub)[A-Z_]|(Mock|Fake|Stub)$|mocks?\.)`)

// link ties the packages' operands to the functions and libraries that they name.
func (p *Program) link(packages []*flow.Package) {
	for _, pkg := range packages {
		u := &unit{Package: pkg, fake: fakeName.MatchString(pkg.Path)}
		p.units[pkg.Path] = u
		for _, f := range pkg.Funcs {
			p.declare(u, f)
		}
		for _, d := range pkg.Decls {
			if p.decls[d.Name] == nil || strings.HasPrefix(d.Name, pkg.Path+".") {
				p.decls[d.Name] = &decl{d, u}
			}
		}
		for _, name := range pkg.Mutated {
			p.mutated[name] = true
		}
		p.ExpectsDuplicates = p.ExpectsDuplicates || len(pkg.ExpectDuplicates) > 0
	}
	seen := map[*unit]bool{}
	var visit func(*unit)
	visit = func(u *unit) {
		if u != nil && !seen[u] {
			seen[u] = true
			for _, imported := range u.Imports {
				visit(p.units[imported])
			}
			p.order = append(p.order, u)
		}
	}
	for _, pkg := range packages {
		visit(p.units[pkg.Path])
	}
	callees := map[string]*Value{}
	for _, u := range p.order {
		p.linkOperands(u, callees)
		for _, boxing := range u.Boxings {
			concrete, iface := u.Types[boxing.Concrete], u.Types[boxing.Interface].Name
			if u.fake || fakeName.MatchString(concrete.Deref().Name) || concrete.Kind == flow.Interface && p.libraryOf(concrete) == nil {
				continue
			}
			p.boxed = append(p.boxed, boxedType{concrete, iface})
			if p.libraryOf(concrete) != nil {
				p.adapted[iface] = append(p.adapted[iface], concrete)
			}
		}
	}
	for _, declared := range p.Config.Functions {
		if callees[declared.Name] == nil && p.functions[declared.Name] == nil && !p.declares(declared.Name) {
			p.Unmatched = append(p.Unmatched, declared)
		}
	}
}

func (p *Program) declares(symbol string) bool {
	return slices.ContainsFunc(p.order, func(u *unit) bool {
		return slices.ContainsFunc(u.Operands, func(o *flow.Operand) bool { return o.Text == symbol && o.Kind == flow.Abstract })
	})
}

func (p *Program) declare(u *unit, f *flow.Func) {
	fn := &function{Func: f, unit: u}
	fn.callee = &callee{Operand: &flow.Operand{Kind: flow.Function, Text: f.Symbol, Package: u.Path, Name: f.Decl, Type: flow.Unknown}, fn: fn}
	params := f.Params()
	if f.Method {
		params = params[1:]
	}
	fn.handles = len(params) > 0 && len(params) <= 3 && catalog.IsRequest(params[0].Deref().Name) &&
		(len(params) == 1 && params[0].Base() != "ResponseWriter" || len(params) > 1 && params[1].Deref().Name == "net/http.Request" && (len(params) == 2 || params[2].Base() == "Params"))
	if len(f.Results()) == 0 && len(params) <= 1 && !f.Literal {
		fn.locks = map[string]int{"lock": 1, "unlock": -1}[strings.ToLower((&flow.Type{Name: f.Decl}).Base())]
	}
	if f.Skipped != "" {
		p.Skipped = append(p.Skipped, finding.Skip{Pos: f.Pos(nil), Func: f.Decl, Reason: f.Skipped})
	}
	if f.Init {
		u.init = fn
	}
	p.functions[f.Symbol], u.funcs = fn, append(u.funcs, fn)
}

func (p *Program) linkOperands(u *unit, known map[string]*Value) {
	u.values = make([]*Value, len(u.Operands))
	for i, o := range u.Operands {
		switch o.Kind {
		case flow.Constant:
			u.values[i] = &Value{op: opConst, typ: o.Type, text: o.Text}
			if o.Name != "" {
				u.values[i].names = []string{o.Name}
			}
		case flow.ZeroValue:
			u.values[i] = zeroOf(o.Type)
		case flow.Variable:
			if p.units[o.Package] != nil {
				p.variables[o.Text] = true
			}
		default:
			if u.values[i] = known[o.Text]; u.values[i] == nil || o.Kind == flow.Abstract {
				u.values[i] = &Value{op: opClosure, typ: flow.Unknown, callee: p.resolve(o)}
			}
			if o.Kind != flow.Abstract {
				known[o.Text] = u.values[i]
			}
		}
	}
	for _, embed := range u.Embeds {
		for _, file := range p.project.SQLFiles() {
			if file.Path == strings.TrimPrefix(p.project.RelDir(u.Path)+"/"+embed.File, "./") {
				p.embedded[u.Path+"."+embed.Variable] = file.Text
			}
		}
	}
}

func (p *Program) resolve(o *flow.Operand) *callee {
	c := &callee{Operand: o}
	if i := slices.IndexFunc(p.Config.Functions, func(f config.Function) bool { return f.Name == o.Text }); i >= 0 {
		c.declared = &p.Config.Functions[i]
	}
	if o.Kind == flow.Builtin {
		return c
	}
	if o.Kind == flow.Function {
		c.fn = p.functions[o.Text]
	}
	// The standard library's own packages are known by the catalog, even while they are analyzed.
	if library := catalog.LibraryOf(o.Package); c.fn != nil && library != nil && (o.Package == "sync" || o.Package == "sync/atomic") {
		c.fn = nil
	}
	if c.fn == nil && (o.Kind == flow.Function || p.units[o.Package] == nil) {
		c.library = catalog.Lookup(o.Package, o.Receiver, o.Name)
	}
	if u := p.units[o.Package]; c.fn == nil && o.Kind == flow.Function && u != nil && u.Ent != nil {
		c.library = p.entFunc(o)
	}
	return c
}

// libraryOf is the library that declares t or what t points to, or nil.
func (p *Program) libraryOf(t *flow.Type) *catalog.Library {
	if d := p.decls[t.Deref().Name]; d != nil && d.unit.Ent != nil && p.isEntHandle(t.Deref()) {
		return catalog.Ent
	}
	if t = t.Deref(); t.Name == "" || p.decls[t.Name] != nil || !strings.Contains(t.Name, ".") {
		return nil
	}
	return p.libraries.get(t.Name, func() *catalog.Library { return catalog.LibraryOf(t.Package()) })
}

// sentinel is the value of a package's error variable.
func (p *Program) sentinel(name string) *Value {
	variable := &flow.Type{Name: name}
	if library := catalog.LibraryOf(variable.Package()); library != nil && slices.Contains(library.Misses, variable.Base()) {
		return missError
	}
	return &Value{op: opError, typ: flow.Unknown, text: name}
}

func (p *Program) isGlobal(c *cell) bool { return c.parent == nil && p.variables[c.name] }
