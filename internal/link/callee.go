package link

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/state"
)

// Callee is what an operand that names a function stands for.
type Callee struct {
	*flow.Operand
	// Fn is nil for a library's function, and for a method of an interface.
	Fn *Function
	// Library is the catalog's word on a function that is not the program's own.
	Library catalog.Func
	// Table is set for a generated method that writes its receiver to that table.
	Table string
	// Declared is the settings' word, which wins over both.
	Declared *config.Function
}

func (p *Program) resolveOperands(u *Unit, resolved map[string]*Callee) {
	u.Callees = make([]*Callee, len(u.Operands))
	for i, o := range u.Operands {
		switch o.Kind {
		case flow.Constant, flow.ZeroValue:
		case flow.Variable:
			if p.units[o.Package] != nil {
				p.variables[o.Text] = true
			}
		default:
			// One method may be called through several interfaces, each with implementers of its own.
			if resolved[o.Text] == nil || o.Kind == flow.Abstract {
				resolved[o.Text] = p.resolve(o)
			}
			u.Callees[i] = resolved[o.Text]
		}
	}
}

func (p *Program) resolve(o *flow.Operand) *Callee {
	c := &Callee{Operand: o}
	if i := slices.IndexFunc(p.declared, func(f config.Function) bool { return f.Name == o.Text }); i >= 0 {
		c.Declared = &p.declared[i]
	}
	// These are known by the catalog even while the standard library is analyzed.
	primitive := o.Package == "sync" || o.Package == "sync/atomic"
	if o.Kind == flow.Function && !primitive {
		c.Fn = p.functions[o.Text]
	}
	switch owner := p.units[o.Package]; {
	case c.Fn != nil, o.Kind == flow.Builtin:
	case p.boilerWrites[o.Text].table != "":
		c.Library, c.Table = p.boilerWrites[o.Text].Func, p.boilerWrites[o.Text].table
	case o.Kind == flow.Function && owner != nil && owner.Ent != nil:
		_, role := p.EntityOf(o.Package, o.Receiver)
		c.Library = catalog.Ent.Lookup(role, o.Name)
	case o.Kind == flow.Function || owner == nil:
		c.Library = catalog.Lookup(o.Package, o.Receiver, o.Name)
	}
	return c
}

// LibraryOf is the library that declares t or what t points to, or nil.
func (p *Program) LibraryOf(t *flow.Type) *catalog.Library {
	t = t.Deref()
	if d := p.decls[t.Name]; d != nil {
		if d.Unit.Ent != nil && p.isEntHandle(t) {
			return catalog.Ent
		}
		return nil
	}
	if !strings.Contains(t.Name, ".") {
		return nil
	}
	return p.libraries.Get(t.Name, func() *catalog.Library { return catalog.LibraryOf(t.Package()) })
}

// IsStoreType reports whether t belongs to a library for tables or keys.
func (p *Program) IsStoreType(t *flow.Type) bool {
	library := p.LibraryOf(t)
	return library != nil && library.Store != state.Memory
}

// LibraryMethod is what a call of an interface's method does where a library's type stands behind it. It is nil for other types.
func (p *Program) LibraryMethod(method *Callee, dynamic *flow.Type) *Callee {
	library := p.LibraryOf(dynamic)
	if library == nil || dynamic.Name == method.Type.Name {
		return nil
	}
	return &Callee{Operand: method.Operand, Library: library.Lookup(dynamic.Deref().Base(), method.Name)}
}

// Unwired is what a call of an interface's method does where nothing in sight implements it, or nil if that is not known.
// A project's own interface over a library, such as sqlc's DBTX, shows the library in its results.
func (p *Program) Unwired(method *Callee, results *flow.Type) *Callee {
	switch {
	case p.units[method.Package] == nil:
		return method
	case p.IsStoreType(results.First()):
		return &Callee{Operand: method.Operand, Library: p.LibraryOf(results.First()).Lookup("DB", method.Name)}
	case catalog.IsLogLevel(method.Name) && results.First().Kind == flow.Results:
		return &Callee{Operand: method.Operand, Library: catalog.Func{Action: catalog.Log}}
	}
	return nil
}

// UsesStore reports whether the catalog says that the callee works on tables or keys.
func (c *Callee) UsesStore() bool {
	return c.Library.Action >= catalog.Access && c.Library.Library.Store != state.Memory
}

// IsMiss reports whether a qualified name is that of a library's not-found error.
func IsMiss(name string) bool {
	variable := &flow.Type{Name: name}
	library := catalog.LibraryOf(variable.Package())
	return library != nil && slices.Contains(library.Misses, variable.Base())
}

// IsMissConstant reports whether an operand is a library's not-found error that is declared as a constant.
func IsMissConstant(o *flow.Operand) bool {
	return o.Kind == flow.Constant && o.Type.Name != "" && o.Text == catalog.RedisNil
}
