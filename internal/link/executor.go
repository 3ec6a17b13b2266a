package link

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
)

// An executor is a function of the program that runs whatever statement it is given:
//
//	func (s *Store) exec(query string, args ...any) error { _, err := s.db.Exec(query, args...); return err }
//
// Its own call of the store only relays, and says nothing of how many statements there are. They are counted where it is called.

// Executors knows a program's executors.
type Executors struct {
	program *Program
	// texts lists the parameters that each function runs.
	texts  map[*Function][]flow.Ref
	relays map[finding.Pos]bool
}

// FindExecutors looks through the code that reaches a store.
func (p *Program) FindExecutors() *Executors {
	x := &Executors{program: p, texts: map[*Function][]flow.Ref{}, relays: map[finding.Pos]bool{}}
	for _, fn := range p.Functions {
		x.textsOf(fn)
	}
	return x
}

// Relays reports whether the call at pos runs a statement that its function was given.
func (x *Executors) Relays(pos finding.Pos) bool { return x.relays[pos] }

func (x *Executors) textsOf(fn *Function) []flow.Ref {
	if texts, known := x.texts[fn]; known || !fn.Reaches(Store) || !slices.ContainsFunc(fn.Inputs(), x.mayBeStatement) {
		return texts
	}
	x.texts[fn] = nil // for a function that calls itself
	var texts []flow.Ref
	for i, c := range fn.namedCalls() {
		in := &fn.Body().Instrs[i]
		for _, text := range x.statementsOf(fn, in, c) {
			if param, ok := x.parameterBehind(fn, text, maxRewordings); ok {
				texts, x.relays[fn.Pos(in)] = append(texts, param), true
			}
		}
	}
	slices.Sort(texts)
	x.texts[fn] = slices.Compact(texts)
	return x.texts[fn]
}

func (x *Executors) mayBeStatement(t *flow.Type) bool {
	return t.Kind == flow.String || (t.Kind == flow.Interface && !t.IsContext()) || x.program.IsStoreType(t)
}

// statementsOf lists the arguments that a call runs, itself or through an executor.
func (x *Executors) statementsOf(fn *Function, in *flow.Instr, c *Callee) (texts []flow.Ref) {
	args := in.Args[1:]
	if library := x.program.storeCallee(c); library != nil {
		if library.Library.Action != catalog.Run {
			return nil
		}
		if !slices.Contains(library.Library.Takes, catalog.Raw) { // its receiver may have been prepared
			args = x.prepared(fn, args)
		}
		return fn.firstText(args)
	}
	return x.handedOn(c, args)
}

// handedOn lists the arguments that an executor behind a callee runs.
func (x *Executors) handedOn(c *Callee, args []flow.Ref) (texts []flow.Ref) {
	targets := []*Function{c.Fn}
	if c.Kind == flow.Abstract && x.program.units[c.Package] != nil {
		for _, t := range x.program.Implementations(x.program.InterfaceOf(c)) {
			targets = append(targets, x.program.functions[t.Deref().Name+"."+c.Name])
		}
	}
	for _, target := range targets {
		if target == nil || len(target.Params()) != len(args) {
			continue
		}
		for _, param := range x.textsOf(target) {
			texts = append(texts, args[param])
		}
	}
	return texts
}

// prepared lists the arguments of the call that has made a receiver from SQL text.
func (x *Executors) prepared(fn *Function, args []flow.Ref) []flow.Ref {
	if len(args) == 0 {
		return nil
	}
	in := fn.instrAt(args[0])
	if in != nil && in.Op == flow.Extract {
		in = fn.instrAt(in.Args[0])
	}
	if c := fn.calleeOf(in); c != nil && slices.Contains(c.Library.Takes, catalog.Raw) {
		return in.Args[1:]
	}
	return nil
}

// maxRewordings is the number of instructions through which a statement is followed back to a parameter.
const maxRewordings = 8

// parameterBehind finds the parameter that a text is, begins with, is reworded from, or is built by.
func (x *Executors) parameterBehind(fn *Function, text flow.Ref, depth int) (flow.Ref, bool) {
	in := fn.instrAt(text)
	if in == nil || depth == 0 {
		return text, text >= 0 && int(text) < len(fn.Params()) && (text > 0 || !fn.Method)
	}
	var sources []flow.Ref
	switch in.Op {
	case flow.Copy, flow.Box, flow.Extract, flow.Binary:
		sources = in.Args[:1]
	case flow.Phi:
		sources = in.Args
	case flow.Call:
		if sources = fn.firstText(in.Args[1:]); len(sources) == 0 && givesTextAndArguments(in.Type) {
			sources = in.Args[1:min(2, len(in.Args))]
		}
		if c := fn.calleeOf(in); c != nil && c.Fn != nil && len(c.Fn.Inputs()) > 1 {
			return 0, false // it makes a statement from its arguments
		}
	}
	for _, source := range sources {
		if param, ok := x.parameterBehind(fn, source, depth-1); ok {
			return param, true
		}
	}
	return 0, false
}

// givesTextAndArguments recognizes the results of a builder's ToSql or Build.
func givesTextAndArguments(t *flow.Type) bool {
	results := t.Members()
	return len(results) > 1 && results[0].Kind == flow.String && results[1].Kind == flow.Slice
}

// firstText lists the first string among some arguments, if there is one.
func (f *Function) firstText(args []flow.Ref) []flow.Ref {
	for i, arg := range args {
		if f.typeAt(arg).Kind == flow.String {
			return args[i : i+1]
		}
	}
	return nil
}

func (f *Function) typeAt(ref flow.Ref) *flow.Type {
	switch in := f.instrAt(ref); {
	case in != nil:
		return in.Type
	case ref < 0:
		return f.Unit.Operands[^ref].Type
	case int(ref) < len(f.Params()):
		return f.Params()[ref]
	}
	return flow.Unknown
}

// instrAt is the instruction that fills a register. It is nil for an operand, a parameter and a captured variable.
func (f *Function) instrAt(ref flow.Ref) *flow.Instr {
	if i := int(ref) - len(f.Params()) - f.Captures; i >= 0 {
		return &f.Body().Instrs[i]
	}
	return nil
}
