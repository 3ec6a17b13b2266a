package link

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

// Function is a function, method or literal of the program.
type Function struct {
	*flow.Func
	node
	Index  int
	Unit   *Unit
	Callee *Callee
	// Handles says that its signature is that of a request handler.
	Handles bool
	// SetsUp says that its signature is that of a subcommand, or of another callback of a library that prepares programs.
	SetsUp bool
	// Observes says that it only logs or measures.
	Observes bool
	// Live says that some root can come to run it.
	Live bool
	// Locks is +1 if its name says that it takes a lock, and -1 that it frees one.
	Locks int
}

func newFunction(u *Unit, f *flow.Func, index int) *Function {
	fn := &Function{Func: f, Index: index, Unit: u}
	// A package for metrics may guard its own endpoint. What gives a verdict does more than observe.
	fn.Observes = catalog.Observes(u.Name) && !slices.ContainsFunc(f.Results(), func(t *flow.Type) bool { return t.Kind == flow.Bool })
	fn.fn = fn
	operand := &flow.Operand{Kind: flow.Function, Text: f.Symbol, Package: u.Path, Name: f.Decl, Type: flow.Unknown}
	fn.Callee = &Callee{Operand: operand, Fn: fn}
	inputs := fn.Inputs()
	fn.Handles = isHandler(inputs)
	if len(f.Results()) == 0 && len(inputs) <= 1 && !f.Literal {
		switch strings.ToLower(fn.BaseName()) {
		case "lock":
			fn.Locks = +1
		case "unlock":
			fn.Locks = -1
		}
	}
	return fn
}

// isHandler recognizes func(w, r), func(w, r, params) and func(context of a router).
func isHandler(inputs []*flow.Type) bool {
	if len(inputs) == 2 && inputs[0].IsContext() { // as in hertz
		return inputs[1].Deref().Base() == "RequestContext" && catalog.IsRequest(inputs[1].Deref().Name)
	}
	if len(inputs) == 0 || !catalog.IsRequest(inputs[0].Deref().Name) {
		return false
	}
	if len(inputs) == 1 {
		return inputs[0].Base() != "ResponseWriter"
	}
	return inputs[1].Deref().Name == "net/http.Request" && (len(inputs) == 2 || (len(inputs) == 3 && inputs[2].Base() == "Params"))
}

// Inputs lists the types of the function's parameters, without the receiver.
func (f *Function) Inputs() []*flow.Type {
	if f.Method {
		return f.Params()[1:]
	}
	return f.Params()
}

// BaseName is the function's name without its receiver.
func (f *Function) BaseName() string { return f.Decl[strings.LastIndexByte(f.Decl, '.')+1:] }

// Name is how messages call the function.
func (f *Function) Name() string {
	if f.Literal {
		return "the func at " + f.Pos(nil).Cite()
	}
	return f.Unit.Name + "." + f.Decl
}

// Loops reports whether the function has a loop.
func (f *Function) Loops() bool {
	return slices.ContainsFunc(f.Body().Blocks, func(b flow.Block) bool { return b.LoopEnd > 0 })
}

// Submits reports whether the function takes a job, and sends such jobs on a channel, alone or in a struct.
// One that does not wait for room is left out: what it runs itself, it runs beside the busy worker.
func (p *Program) Submits(fn *Function) bool {
	isJob := func(t *flow.Type) bool { return t.Kind == flow.Signature }
	if !slices.ContainsFunc(fn.Inputs(), isJob) {
		return false
	}
	holdsJob := func(ref flow.Ref) bool {
		t := fn.TypeOf(ref).Deref()
		d := p.decls[t.Name]
		return isJob(t) || (d != nil && slices.ContainsFunc(d.Fields, func(field flow.Field) bool { return isJob(field.Type) }))
	}
	return slices.ContainsFunc(fn.Body().Instrs, func(in flow.Instr) bool {
		waits := in.Op == flow.Send || (in.Op == flow.Select && in.Name != flow.WithDefault)
		for i := 1; waits && i < len(in.Args); i += 2 {
			if in.Args[i] != in.Args[i-1] && holdsJob(in.Args[i]) {
				return true
			}
		}
		return false
	})
}

// TypeOf is the type of a parameter or of an instruction's result. It is Unknown for other operands.
func (f *Function) TypeOf(ref flow.Ref) *flow.Type {
	switch first := len(f.Params()) + f.Captures; {
	case int(ref) >= first:
		return f.Body().Instrs[int(ref)-first].Type
	case ref >= 0 && int(ref) < len(f.Params()):
		return f.Params()[ref]
	}
	return flow.Unknown
}

// Generated reports whether a tool wrote the function.
func (f *Function) Generated() bool { return f.Unit.Notes.Generated(f.File) }

// TakesOnlyHandles reports whether fn is given a store's handle, and nothing else but a context or a logger, as a migration is.
func (p *Program) TakesOnlyHandles(fn *Function) bool {
	inputs := slices.DeleteFunc(slices.Clone(fn.Inputs()), func(t *flow.Type) bool { return t.IsContext() || catalog.Observes(t.Deref().Package()) })
	return len(inputs) > 0 && !slices.ContainsFunc(inputs, func(t *flow.Type) bool { return !p.IsStoreType(t) })
}

// TakesInput reports whether fn is given something to work on, beyond a context, a place for its output and the objects
// of set-up: handles and routers.
func (p *Program) TakesInput(fn *Function) bool {
	return slices.ContainsFunc(fn.Inputs(), func(t *flow.Type) bool {
		library := p.LibraryOf(t)
		isRouter := library != nil && library.Routes && fn.Reaches(Routing)
		return !t.IsContext() && t.Name != "io.Writer" && !p.IsStoreType(t) && !isRouter && !catalog.IsHandlerType(t.Name)
	})
}
