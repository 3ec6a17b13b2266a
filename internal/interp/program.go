package interp

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/trace"
)

// Program is a linked program with the wiring that finished traces have left. Machines only read it.
type Program struct {
	*link.Program
	// Debug has an internal fault print its stack.
	Debug bool

	// operands holds the value of each operand but a variable, by unit.
	operands [][]*Value
	// embedded holds the text of the variables that embed a file.
	embedded map[string]string
	// globals holds the package variables as set-up has left them, and instances an object of each type that it has made.
	globals, instances map[string]*Cell
	// subjects holds what the handles in a field of those objects are bound to.
	subjects map[fieldKey]subject
	// memoizing holds the types with a method that seems to cache something in a field.
	memoizing map[string]bool
}

// NewProgram prepares a linked program to be run.
func NewProgram(linked *link.Program, embedded map[string]string) *Program {
	p := &Program{Program: linked, embedded: embedded, globals: map[string]*Cell{}, instances: map[string]*Cell{}}
	p.memoizing, p.subjects = map[string]bool{}, map[fieldKey]subject{}
	for _, fn := range linked.Functions {
		if fn.Method && fn.Memoizes {
			p.memoizing[fn.Params()[0].Deref().Name] = true
		}
	}
	functions := map[*link.Callee]*Value{}
	for _, u := range linked.Units {
		values := make([]*Value, len(u.Operands))
		for i, o := range u.Operands {
			switch c := u.Callees[i]; {
			case link.IsMissConstant(o):
				values[i] = MissError
			case o.Kind == flow.Constant && o.Name != "":
				values[i] = &Value{Op: trace.OpConst, Type: o.Type, Text: o.Text, rare: &rare{names: []string{o.Name}}}
			case o.Kind == flow.Constant:
				values[i] = &Value{Op: trace.OpConst, Type: o.Type, Text: o.Text}
			case o.Kind == flow.ZeroValue:
				values[i] = cmp.Or(plainZero(o.Type), &Value{Op: trace.OpZero, Type: o.Type})
			case c != nil:
				if functions[c] == nil {
					functions[c] = Closure(c)
				}
				values[i] = functions[c]
			}
		}
		p.operands = append(p.operands, values)
	}
	return p
}

// Closure is the function value for a callee and the variables that it captures.
func Closure(c *link.Callee, captured ...*Value) *Value {
	return &Value{Op: trace.OpClosure, Type: flow.Unknown, Callee: c, Args: captured}
}

// scope is the package variables as a trace that wires has left them, and those before it.
type scope struct {
	outer   *scope
	globals map[string]*Cell
}

// global finds a package variable as the traces that led to a task have left it, or else as any other has.
func (p *Program) global(name string, s *scope) *Cell {
	for ; s != nil && s.outer != nil; s = s.outer {
		if c := s.globals[name]; c != nil && c.written() {
			return c
		}
	}
	return p.globals[name]
}

// TakeWiring keeps the objects and package variables that a run has built. No machine may be running.
func (p *Program) TakeWiring(r *Result) {
	if !r.Trace.Entry.Wires {
		return
	}
	for _, c := range r.instances {
		if c.Value != nil && len(c.Value.Origins) > 0 {
			continue // a record that was loaded is data, and no stand-in for others of its type
		}
		p.noteSubjects(c)
		if earlier := p.instances[c.Type.Name]; c.Type.Name != "" && (earlier == nil || len(earlier.Fields) == 0) {
			p.instances[c.Type.Name] = c
		}
	}
	for name, c := range r.scope.globals {
		if p.HasVariable(name) && (c.written() || (p.globals[name] == nil && !c.Outside)) {
			p.globals[name] = c
		}
	}
}

// Wired reports whether set-up has made an object of the named type.
func (p *Program) Wired(typeName string) bool { return p.instances[typeName] != nil }

// WiredTypes yields the names of the types of which set-up has made an object.
func (p *Program) WiredTypes() iter.Seq[string] { return maps.Keys(p.instances) }

// written reports whether its trace has assigned the cell, or a field of it, and not only read it.
func (c *Cell) written() bool { return c.assigned || slices.ContainsFunc(c.Fields, (*Cell).written) }
