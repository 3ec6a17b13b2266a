package model

import (
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// A function that is handed to a library is called by it, now or later, and no catalog lists all such libraries.
// So the function's own shape decides:
//
//	huma.Register(api, op, func(ctx, *input) (*output, error))   takes input, and reaches a store: serves requests
//	zrpc.NewServer(conf, func(*grpc.Server))                     takes a router: wires, now
//	backoff.Retry(func() error)                                  takes nothing, and its outcome comes back: runs now
//	ticker.Each(time.Minute, func())                             takes nothing, and nobody waits for it: a job
//	router.Bind("/users", new(UserController))                   has methods that the program never calls: they serve

// callOutside calls a function of which little or nothing is known.
func (m *Host) callOutside(r *request) *interp.Value {
	if wrapped := m.wrappedHandler(r); wrapped != nil {
		return wrapped
	}
	result := m.Opaque(r.result, r.callee.Name, r.all())
	if r.Has(catalog.Fresh) {
		result.From(trace.FromChance)
	}
	if slices.ContainsFunc(r.args, m.makesHandles) {
		result.From(trace.FromGuess)
	}
	m.noteFill(r, result)
	if r.Action == catalog.Outside {
		e := m.Emit(trace.Outside)
		e.Label, e.Value, e.Work = r.callee.Name, m.Handed(r.args), r.Work
		m.Blame(result, e)
		m.noteUnread(r)
	}
	for _, arg := range r.args {
		m.handOver(r, arg)
		m.noteFilledArgument(r, arg, result)
		if r.Action == catalog.Outside || r.Has(catalog.Fresh) || m.mayFill(arg) {
			m.Loosen(arg, result)
		}
	}
	return result
}

// makesHandles reports whether v is a function that gives a store's handle or query, which a library then passes on out of sight.
//
//	inserts := lo.Map(files, func(f *File, _ int) *ent.FileCreate { return tx.File.Create() })
func (m *Host) makesHandles(v *interp.Value) bool {
	fn := m.Plain(v)
	return fn.Op == trace.OpClosure && fn.Callee.Fn != nil && slices.ContainsFunc(fn.Callee.Fn.Results(), m.Program.IsStoreType)
}

// mayFill reports whether a library is given a pointer that it could write through.
func (m *Host) mayFill(arg *interp.Value) bool {
	if arg = m.Likely(arg); arg.Op != trace.OpAddr {
		return false
	}
	isList := arg.Cell.Type.Kind == flow.Map || arg.Cell.Length != nil
	return !isList || (arg.Cell.Type.Elem.Kind == flow.Interface && len(arg.Cell.Items) > 0) // a list of targets
}

// wrappedHandler is the handler that a library puts its own middleware around, or nil.
func (m *Host) wrappedHandler(r *request) *interp.Value {
	if !catalog.IsHandlerType(r.result.Name) {
		return nil
	}
	for _, arg := range r.args {
		v := m.Likely(arg)
		if m.routerOf(v) != nil || (v.Op == trace.OpClosure && (v.Callee == nextCaller || (v.Callee.Fn != nil && v.Callee.Fn.Handles))) {
			return arg
		}
	}
	return nil
}

// handOver runs or registers the program's code that an argument gives to a library.
func (m *Host) handOver(r *request, arg *interp.Value) {
	// Only set-up hands whole tables and controllers to a library, and a library that the catalog knows takes none.
	open := (m.Entry.Wires || m.SettingUp()) && ((r.Library == nil && !catalog.IsStandard(r.callee.Package)) || (r.Library != nil && r.Library.SetsUp))
	if r.callee.Package == "reflect" {
		return // it calls nothing yet, and a function that nothing is seen to call becomes an entry
	}
	if !open {
		if callback := m.Plain(arg); callback.Op == trace.OpClosure && callback.Callee.Fn != nil && callback.Callee.Fn.Handles {
			m.serve(callback, nil)
		} else if callback.Op == trace.OpClosure && (r.Action == catalog.Outside || r.callee.Package != "net/http") {
			m.MaybeCall(callback, r.all())
		}
		return
	}
	for _, callback := range m.functionsWithin(arg, maxNesting) {
		m.callBack(r, callback)
	}
	if !m.Entry.Wires {
		return
	}
	methods := m.FunctionsIn(m.Narrow(arg), token.IsExported)
	if slices.ContainsFunc(methods, m.chainsHandle) {
		return // it wraps a store's handle, and is no controller
	}
	methods = slices.DeleteFunc(methods, func(method *interp.Value) bool {
		return !method.Bound || !method.Callee.Fn.Reaches(link.Store) || m.Program.IsHook(method.Callee.Fn)
	})
	uncalled := slices.DeleteFunc(slices.Clone(methods), func(method *interp.Value) bool { return method.Callee.Fn.Mentioned() })
	if mostlyCalled := 4*len(uncalled) < len(methods); mostlyCalled {
		return // it is the program's own store or service, and those few are dead code
	}
	for _, method := range uncalled {
		m.callBack(r, method)
	}
}

// chainsHandle reports whether a method of a type that holds a store's handle gives another of its kind, as a query builder's do.
func (m *Host) chainsHandle(method *interp.Value) bool {
	fn := method.Callee.Fn
	if !method.Bound || len(fn.Params()) == 0 || len(fn.Results()) != 1 {
		return false
	}
	receiver, result := m.Program.Decl(fn.Params()[0].Deref().Name), fn.Results()[0]
	if receiver == nil || result.Kind != flow.Interface || m.Program.Decl(result.Name) == nil {
		return false
	}
	return slices.ContainsFunc(receiver.Fields, func(f flow.Field) bool { return m.Program.IsStoreType(f.Type) }) &&
		slices.ContainsFunc(m.Program.Implementations(result), func(t *flow.Type) bool { return t.Deref().Name == receiver.Name })
}

func (m *Host) callBack(r *request, callback *interp.Value) {
	fn := callback.Callee.Fn
	switch {
	case fn.Handles:
		m.serve(callback, nil)
	case fn.SetsUp: // a command, which is an entry whoever holds it
	case r.Library != nil:
		m.Claimed(callback)
		m.Launch(trace.Startup, callback, nil, nil)
	case m.Program.TakesInput(fn) && fn.Reaches(link.Store|link.Sync):
		m.Claimed(callback)
		if slices.ContainsFunc(fn.Results(), func(t *flow.Type) bool { return !t.Failure }) || slices.ContainsFunc(fn.Inputs(), mayAnswer) {
			m.serve(callback, nil)
		} else { // it has no way to answer anybody, and so consumes messages
			m.listen(callback, true)
		}
	default:
		m.MaybeCall(callback, r.all())
		awaited := r.result.CanFail() && slices.ContainsFunc(fn.Results(), (*flow.Type).CanFail)
		wires := fn.Reaches(link.Routing) || (fn.Writes && fn.Captures > 0) || m.Program.TakesOnlyHandles(fn)
		if fn.Reaches(link.Store) && !awaited && !wires {
			m.listen(callback, false)
		}
	}
}

// mayAnswer reports whether an argument of a type may let a handler answer its caller: it is a writer, a stream or a router's context.
func mayAnswer(t *flow.Type) bool {
	isContext := strings.HasSuffix(t.Deref().Base(), "Context") || t.Deref().Base() == "Ctx"
	return !t.IsContext() && (t.Kind == flow.Interface || isContext || catalog.IsRequest(t.Deref().Name))
}

// maxNesting is how deep in an argument's structs and containers functions are looked for.
const maxNesting = 4

// functionsWithin lists the program's functions that v is, or holds in the containers and the library's structs
// that were made for the call.
func (m *Host) functionsWithin(v *interp.Value, depth int) (functions []*interp.Value) {
	var parts []*interp.Value
	switch v = m.Plain(v); {
	case v.Op == trace.OpClosure && v.Callee.Fn != nil:
		return []*interp.Value{v}
	case v.Op == trace.OpClosure:
		return m.FunctionsIn(v, nil)
	case depth == 0:
	case v.Op == trace.OpChoice:
		parts = interp.Leaves(v)
	case v.Op == trace.OpStruct && m.Program.Decl(v.Type.Name) == nil:
		parts = v.Args[1:]
	case v.Op == trace.OpAddr && !v.Cell.Shared && len(v.Cell.Items) > 0:
		for _, item := range v.Cell.Items {
			parts = append(parts, m.Peek(item))
		}
	case v.Op == trace.OpAddr && !v.Cell.Shared && v.Cell.Type.Kind == flow.Struct:
		parts = []*interp.Value{m.Peek(v.Cell)}
	}
	for _, part := range parts {
		functions = append(functions, m.functionsWithin(part, depth-1)...)
	}
	return functions
}

func isHandlerMethod(name string) bool { return slices.Contains(catalog.HandlerMethods, name) }

// listen makes an entry of a job or a subscription. overlaps says that it can run beside itself.
func (m *Host) listen(job *interp.Value, overlaps bool) {
	for _, task := range m.Launch(trace.Background, job, nil, isHandlerMethod) {
		task.Recurs, task.Repeats = true, task.Repeats || overlaps
	}
}

// isSerial reports whether a request's scheduler, one of its options or its job rules out overlapping runs.
func (m *Host) isSerial(r *request) bool {
	return r.Has(catalog.Serial) || slices.ContainsFunc(r.all(), func(v *interp.Value) bool {
		h := handleIn(m.Likely(v))
		return (h != nil && h.serial) || slices.Contains(m.serial, m.Likely(v))
	})
}

// callback finds the function among a request's arguments.
func (m *Host) callback(r *request) *interp.Value {
	for _, arg := range r.args {
		if likely := m.Likely(arg); likely.Op == trace.OpClosure || likely.Type.Kind == flow.Signature {
			return arg
		}
	}
	return m.Unknown(flow.Unknown)
}

// lend runs a callback with the receiver's handle. Of several that take one, the first gives the result, and the others may run.
func (m *Host) lend(r *request) *interp.Value {
	lent := *m.arranged(r)
	takers := slices.DeleteFunc(slices.Clone(lent.args), func(arg *interp.Value) bool {
		return !slices.ContainsFunc(m.Likely(arg).Params(), m.Program.IsStoreType)
	})
	if len(takers) > 0 {
		lent.args = takers[:1]
		for _, other := range takers[1:] {
			m.MaybeCall(m.Likely(other), nil)
		}
	}
	result := m.runCallback(&lent, r.context, handleValue(flow.Unknown, m.handleOf(r.receiver, r.Library)))
	switch {
	case result == nil || len(result.Members()) == len(r.result.Members()):
		return result
	case r.result.Failure && len(result.Members()) > 0:
		return result.Members()[len(result.Members())-1]
	}
	return nil
}

// runCallback calls a request's callback with a context, and a handle for each other parameter.
func (m *Host) runCallback(r *request, context, h *interp.Value) *interp.Value {
	callback := m.callback(r)
	var args []*interp.Value
	for _, t := range m.Likely(callback).Params() {
		switch {
		case context != nil && (t.IsContext() || t.Base() == "SessionContext"):
			args = append(args, context)
		case r.into != nil && t.Kind == flow.Interface && t.Name == "":
			args = append(args, r.into)
		case h != nil && t.Kind != flow.Number:
			args = append(args, handleValue(t, handleIn(h)))
		default:
			args = append(args, m.Unknown(t))
		}
	}
	return m.Call(callback, args, r.result)
}

var mutating = regexp.MustCompile(`^(Add|Set|Put|Insert|Register|Load|Push|Append|Write|Parse|Store|Handle)`)

// noteFill records a library's change to an object that this trace has made and published.
func (m *Host) noteFill(r *request, with *interp.Value) {
	if r.receiver == nil {
		return
	}
	if c := m.Plain(r.receiver).Cell; c != nil && c.Shared && !c.Outside && c.Parent == nil && mutating.MatchString(r.callee.Name) {
		m.MemoryEvent(trace.Write, state.Insert, c).Value = m.Term(with)
		m.MarkBulk()
	}
}

// noteFilledArgument records a library's writes to an object that this trace has published while it was still blank.
// A call that is handed nothing but zeros, and can fail, is there to fill them: rand.Read(key), toml.DecodeFile(path, config).
func (m *Host) noteFilledArgument(r *request, arg, with *interp.Value) {
	v := m.Plain(arg)
	if v.Op != trace.OpAddr || !v.Cell.Shared || v.Cell.Outside || !m.Blank(v, 3) {
		return
	}
	if kind := v.Cell.Type.Kind; r.result.CanFail() && kind != flow.Chan && v.Cell.Parent == nil {
		m.MemoryEvent(trace.Write, state.Insert, v.Cell).Value = m.Term(with)
		m.MarkBulk()
	}
}
