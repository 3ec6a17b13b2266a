package interp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// A trace follows a call if the callee can matter and the trace can afford it. One that cannot matter is
// summarized. One that matters and costs too much is detached: it gets a trace of its own, which starts with
// the call's arguments, locks and transaction. So its code is still judged, but a check in the caller is
// not paired with an act in the callee.
//
// The budgets count instructions and steps on conditions, never time, and each trace has its own.
const (
	// A trace that has run its budget of instructions follows only light functions, for a while.
	requestBudget = 40_000
	startupBudget = 1_000_000
	// spawnBudget is for a goroutine where it is started. It has a trace of its own too.
	spawnBudget = 3_000
	soloBudget  = 800
	// Of that, so much may go to functions that reach no store: those that work on shared memory, and those that are given loaded data.
	passingBudget, dataBudget = 2_000, 10_000
	// maxVisits is the number of times that one trace follows a light function that only locks or computes.
	maxVisits = 6
	// A function that has run twice runs again only until it has cost repeatBudget, or rereadBudget if it has written to no table.
	repeatBudget, rereadBudget = 6_000, 1_000
	// maxWork bounds the steps on conditions in the same way as the budget of instructions.
	maxWork  = 1_000_000
	maxDepth = 40
	// maxMemoryDepth bounds a chain of calls that reach no store, since the halves of a race in memory lie close together.
	maxMemoryDepth = 6
)

func (m *Machine) budget() int {
	switch {
	case m.ceiling > 0:
		return m.ceiling
	case m.Entry.Solo:
		return soloBudget
	case m.Entry.Wires:
		return startupBudget
	}
	return requestBudget
}

// AsMiddleware runs code with a budget of its own, which does not count against the handler's, nor give the entry its name.
func (m *Machine) AsMiddleware(budget int, run func() *Value) *Value {
	return m.part(budget, false, run)
}

// AsHandler runs the handler behind middleware, with a whole budget.
func (m *Machine) AsHandler(run func() *Value) *Value {
	// A guess can make the way to the handler seem to take a failure. Then nothing that it does would count as succeeding.
	for _, v := range m.Needs(m.Guard, func(v cond.Var) bool { return m.atoms[v].vague }) {
		m.atoms[v].relation, m.atoms[v].vague = trace.Free, false
	}
	return m.part(requestBudget, true, run)
}

func (m *Machine) part(budget int, isHandler bool, run func() *Value) *Value {
	left, wasMiddleware := m.budget()-m.steps, m.inMiddleware
	m.ceiling, m.inMiddleware, m.spent = m.steps+budget, !isHandler, [inPlace + 1]int{}
	result := run()
	m.ceiling, m.inMiddleware = m.steps+max(left, 1), wasMiddleware
	return result
}

// interest is the reason for which a trace follows a call.
type interest uint8

const (
	none interest = iota
	// inPassing: it works on shared memory, and would do the same in a trace of its own.
	inPassing
	// forData: it may test or change what a store has given.
	forData
	// inPlace: what it does bears on the rest of this trace.
	inPlace
)

func (m *Machine) interestIn(fn *link.Function, args, captured []*Value) interest {
	switch {
	case fn.Observes || fn.Size == 0:
		return none
	case m.inMiddleware && !bearsOnRequest(fn) && !slices.ContainsFunc(args, m.isFunction) && len(captured) == 0:
		return none // the middleware has a trace of its own too
	case fn.Light() || len(captured) > 0:
		return inPlace
	case m.Entry.Solo && slices.ContainsFunc(args, m.isShared):
		return inPlace
	case m.Entry.Solo:
		return none
	case fn.Reaches(link.Lock | link.Unlock), slices.ContainsFunc(args, m.isFunction), m.Entry.Wires && wires(fn):
		return inPlace
	case fn.Reaches(link.Store) && (!m.SettingUp() || fn.Reaches(link.Starting)):
		return inPlace
	case fn.Reaches(link.Store), slices.ContainsFunc(args, m.isLoaded):
		return forData
	case fn.Reaches(link.Sync | link.Routing | link.Global), slices.ContainsFunc(args, m.isShared), m.Entry.Wires && fn.Reaches(link.Write):
		return inPassing
	}
	return none
}

// SettingUp reports whether the current code runs once, before the program serves.
func (m *Machine) SettingUp() bool { return m.runsOnce && !m.Loop.Serves() }

// bearsOnRequest reports whether a function that middleware calls can matter to the handler behind it.
func bearsOnRequest(fn *link.Function) bool {
	return fn.Reaches(link.Store|link.Lock|link.Unlock|link.Response) || (fn.Light() && !fn.Reaches(link.Sync))
}

// wires reports whether a function can build what later entries use, or start them.
func wires(fn *link.Function) bool {
	return fn.Reaches(link.Routing|link.Starting|link.Wiring) || slices.ContainsFunc(fn.Results(), isObject)
}

// isObject reports whether a value of a type can hold wiring.
func isObject(t *flow.Type) bool { return t.Kind > flow.String && !t.Failure }

func (m *Machine) isFunction(v *Value) bool { return m.Likely(v).Op == trace.OpClosure }

// isLoaded reports whether v is data that came from a store.
func (m *Machine) isLoaded(v *Value) bool {
	fromStore := func(o trace.Origin) bool { return o.Event.Resource.Store != state.Memory }
	return !v.Type.Failure && slices.ContainsFunc(m.Reached(m.Likely(v), 1), fromStore)
}

// isShared reports whether v leads to memory that other goroutines can reach, or was read from there.
func (m *Machine) isShared(v *Value) bool {
	switch v = m.Likely(v); v.Op {
	case trace.OpAddr:
		return v.Cell.Shared || (v.Cell.Type.Kind == flow.Struct && len(m.Reached(v, 1)) > 0)
	case trace.OpStruct:
		return v.Cell != nil || len(v.Origins) > 0
	}
	return v.Home != nil && v.Type.Kind > flow.String
}

// follows runs a function's body if it matters and the trace can afford it, and otherwise stands in for it.
func (m *Machine) follows(fn *link.Function, args, captured []*Value, typeArgs []*flow.Type, t *flow.Type) *Value {
	why := m.interestIn(fn, args, captured)
	if isEntry := m.frame.body == nil; isEntry && fn.Size > 0 {
		return m.run(fn, args, captured, typeArgs, inPlace)
	}
	if why != none && m.affords(fn, args, why) {
		result := m.run(fn, args, captured, typeArgs, why)
		if m.isFoldedFailure(fn, args, result) {
			return m.Opaque(t, fn.Decl, args)
		}
		return result
	}
	result := m.summarize(fn, args, t)
	if len(captured) > 0 {
		m.loosenCaptures(Closure(fn.Callee, captured...))
	}
	if why != none {
		result.From(trace.FromGuess)
		for _, origin := range result.Origins {
			origin.Event.TestedUnseen = origin.Event.TestedUnseen || t.CanFail() || t.Kind == flow.Bool
		}
		if m.runs[fn.Index].entered == 0 && !m.isSketch() && m.needsTrace(fn) {
			m.detach(fn, args, captured, typeArgs)
		}
	}
	return m.host.Summarize(fn, args, result)
}

func (m *Machine) run(fn *link.Function, args, captured []*Value, typeArgs []*flow.Type, why interest) *Value {
	if fn.Exported && fn.Method && m.isExposed(args) {
		m.result.Exposed = append(m.result.Exposed, fn)
	}
	events, steps, spent := len(m.Events), m.steps, m.spent[why]
	result := m.enter(fn, args, captured, typeArgs)
	m.spent[why] = spent + m.steps - steps
	m.runs[fn.Index].history = m.runs[fn.Index].after(m.steps-steps, m.Events[events:])
	if len(m.Events) == events && len(captured) == 0 && result != nil {
		return m.summed(result, fn, args)
	}
	return result
}

// isFoldedFailure reports whether a function that reaches no store has failed on every path, though it can succeed and
// was given nothing that says why. That is more often a value that the trace has lost than the truth, and it would hide all that follows.
func (m *Machine) isFoldedFailure(fn *link.Function, args []*Value, result *Value) bool {
	results := fn.Results()
	if result == nil || len(results) == 0 || !results[len(results)-1].Failure || fn.Reaches(link.Store) || fn.Indirect && fn.Light() || fn.Captures > 0 {
		return false
	}
	members := result.Members()
	if len(members) != len(results) || members[len(members)-1].mayBeNil() {
		return false
	}
	explains := func(arg *Value) bool {
		return arg.carriesError() || m.Narrow(arg).Op == trace.OpZero || arg.Op == trace.OpBool || m.isFunction(arg)
	}
	return !slices.ContainsFunc(args, explains) && slices.ContainsFunc(fn.Body().Instrs, func(in flow.Instr) bool {
		return in.Op == flow.Return && in.Args[len(in.Args)-1] < 0 && fn.Package().Operands[^in.Args[len(in.Args)-1]].Kind == flow.ZeroValue
	})
}

func (v *Value) mayBeNil() (may bool) {
	visitLeaves(v, func(leaf *Value) bool {
		may = leaf.Op != trace.OpError && leaf.Op != trace.OpBoxed
		return !may
	})
	return may
}

// summarize stands in for a function by what it can reach.
func (m *Machine) summarize(fn *link.Function, args []*Value, t *flow.Type) *Value {
	call := cmp.Or(m.crowd, new(crowd))
	if call.result == nil {
		call.result = m.Opaque(t, fn.Decl, args)
	}
	result := call.result
	if fn.Observes {
		return result
	}
	if fn.Reaches(link.Store|link.Outside) && !call.worked {
		call.worked = true
		e := m.Emit(trace.Outside)
		e.Label, e.Work, e.HidesStore = fn.Decl, fn.Work(), fn.Reaches(link.Store)
		m.Blame(result, e)
	}
	for _, arg := range args {
		if arg.Op == trace.OpClosure {
			m.loosenCaptures(arg)
		}
		// A store's library writes through pointers too, and so does reflection, which is given them in interfaces.
		if fn.Reaches(link.Write|link.Outside|link.Store) || arg.Op == trace.OpBoxed {
			m.Loosen(arg, result)
		}
	}
	return result
}

func (m *Machine) affords(fn *link.Function, args []*Value, why interest) bool {
	isTooLong := m.Task.MaxEvents > 0 && len(m.Events) > m.Task.MaxEvents
	if m.crowd != nil || m.frame.call.Depth >= maxDepth || isTooLong {
		return false
	}
	givenCode := slices.ContainsFunc(args, func(arg *Value) bool { return m.Plain(arg).Op == trace.OpClosure })
	wraps := fn.Indirect && givenCode
	short := fn.Size <= link.LightWeight
	recursions, inMemory := m.stack(fn)
	// A short wrapper, or a short literal, may well be in one chain of calls twice, as a helper is that runs code in a transaction.
	if mayRecur := wraps || (short && (fn.Literal || givenCode)); recursions > 2 || (recursions > 0 && !mayRecur) {
		return false
	}
	switch {
	case m.runs[fn.Index].entered >= 2 && !m.runs[fn.Index].allowsMore() && !wraps && (!m.Entry.Wires || (fn.Reaches(link.Store) && !fn.Reaches(link.Routing))):
		return false
	case m.runs[fn.Index].entered >= maxVisits && !m.Entry.Wires && m.hasShownAll(fn, args):
		return false
	case fn.Light(), wraps && short:
		return m.steps < m.budget()+m.overdraft() && m.Work() < 2*maxWork
	case m.steps >= m.budget() || m.Work() >= maxWork:
		return false
	case why == inPassing && m.spent[why] >= m.share(passingBudget), why == forData && m.spent[why] >= m.share(dataBudget):
		return false
	case m.Entry.Wires:
		return m.runs[fn.Index].entered < 2 || short || fn.Reaches(link.Store)
	case !fn.Reaches(link.Store) && inMemory > maxMemoryDepth:
		return false
	}
	return m.runs[fn.Index].entered < 2 || fn.Reaches(link.Store)
}

// isSketch reports whether the running code has a trace of its own, and is here only for what it has to do with this one.
func (m *Machine) isSketch() bool { return m.inMiddleware || m.actor != nil }

// overdraft is how far past its budget a trace still follows light functions.
func (m *Machine) overdraft() int {
	if m.isSketch() {
		return passingBudget
	}
	return min(m.budget(), requestBudget/2)
}

// share is a part of the budget. Set-up has ten times as much.
func (m *Machine) share(budget int) int {
	if m.Entry.Wires {
		return 10 * budget
	}
	return budget
}

// hasShownAll reports whether one more run of a function would add nothing: it has shown what it does to memory,
// or it only computes, from no loaded data, something that neither a query nor a failure is told by.
func (m *Machine) hasShownAll(fn *link.Function, args []*Value) bool {
	if m.runs[fn.Index].stored || fn.Reaches(link.Lock|link.Unlock) || fn.Captures > 0 || slices.ContainsFunc(args, m.isFunction) {
		return false
	}
	if m.runs[fn.Index].shared {
		return !slices.ContainsFunc(fn.Results(), m.Program.IsStoreType)
	}
	if fn.Reaches(link.Store | link.Response) {
		return false
	}
	tells := func(t *flow.Type) bool {
		switch t.Kind {
		case flow.String:
			return !fn.Loops() || slices.ContainsFunc(args, m.hasWords)
		case flow.Bool:
			return !fn.Reaches(link.Sync) && fn.Size < smallTest
		}
		return t.Failure || t.IsContext() || m.Program.IsStoreType(t) || (isObject(t) && !fn.Reaches(link.Sync|link.Global))
	}
	return !slices.ContainsFunc(fn.Results(), tells) && !slices.ContainsFunc(args, m.isLoaded)
}

// hasWords reports whether v is a text of several words, as a query is.
func (m *Machine) hasWords(v *Value) bool {
	return v.Type.Kind == flow.String && strings.Contains(m.Spell(v, ""), " ")
}

// smallTest is the size up to which a predicate, such as isNotFound, is followed every time.
const smallTest = 20

// history is what the runs of one function in a trace have come to.
type history struct {
	// steps counts the instructions of the costly runs.
	steps int
	// stored says that one used a store, wrote that it wrote to a table, and shared that it locked or wrote memory.
	stored, wrote, shared bool
}

func (h history) after(steps int, events []*trace.Event) history {
	if steps > link.LightWeight {
		h.steps += steps
	}
	for _, e := range events {
		inMemory := e.Resource.Store == state.Memory
		h.stored = h.stored || !inMemory
		h.wrote = h.wrote || (e.Kind == trace.Write && e.Resource.Store == state.Table)
		h.shared = h.shared || (inMemory && (e.Kind == trace.Write || e.Kind == trace.Lock))
	}
	return h
}

func (h history) allowsMore() bool {
	return h.steps < rereadBudget || (h.wrote && h.steps < repeatBudget)
}

// stack counts the running calls of fn, and those of named functions that reach no store.
func (m *Machine) stack(fn *link.Function) (recursions, inMemory int) {
	for f := m.frame; f.body != nil; f = f.parent {
		if !f.fn.Reaches(link.Store|link.Routing|link.Response) && !f.fn.Literal {
			inMemory++
		}
		if f.fn == fn {
			recursions++
		}
	}
	return recursions, inMemory
}

// needsTrace reports whether a function that was not followed is worth a trace of its own. Set-up is not judged.
func (m *Machine) needsTrace(fn *link.Function) bool {
	if m.SettingUp() {
		return fn.Reaches(link.Routing | link.Starting)
	}
	return fn.Reaches(link.Shared)
}

// detach makes an entry of a call that this trace cannot afford.
func (m *Machine) detach(fn *link.Function, args, captured []*Value, typeArgs []*flow.Type) {
	if m.Entry.Solo || (m.detached[fn] && !m.Loop.Serves()) {
		return
	}
	m.detached[fn] = true
	callee := Closure(fn.Callee, captured...)
	callee.rare = &rare{typeArgs: typeArgs}
	kind := m.Entry.Kind
	if kind == trace.Startup && m.Loop.Serves() {
		kind = trace.Background
	}
	task := m.newTask(kind, callee, args)
	task.Name, task.Detached, task.Looping, task.Listening = m.Entry.Name, true, m.Loop.Serves(), m.Loop.Listens() || m.Entry.Listening
	task.Caller = m.frame.call
	task.Inferred, task.Guarded, task.Wires = m.Entry.Inferred, m.Entry.Guarded, m.Entry.Wires && kind == m.Entry.Kind
	task.spans = slices.DeleteFunc(slices.Clone(m.Within()), func(span *trace.Event) bool { return span.Private || m.avoidable(span) })
	m.result.Launched = append(m.result.Launched, task)
}

func (m *Machine) callFunction(fn *link.Function, args, captured []*Value, typeArgs []*flow.Type, t *flow.Type) *Value {
	if len(typeArgs) == 0 && fn.Method && len(args) > 0 && len(fn.Params()[0].Deref().Args) > 0 {
		if receiver := m.Likely(args[0]); receiver.Op == trace.OpAddr {
			typeArgs = receiver.Cell.Type.Args
		} else {
			typeArgs = receiver.Type.Deref().Args
		}
	}
	m.noteUse(fn, args)
	since := len(m.Events)
	if fn.Size > 0 && m.frame.body != nil && m.Program.Submits(fn) {
		defer m.takeTurn(fn)()
	}
	result := m.follows(fn, args, captured, typeArgs, t)
	if fn.Locks != 0 && fn.Size > 1 && m.frame.body != nil && len(args) > 0 {
		m.lockByName(fn, args[0], since)
	}
	return result
}

// isExposed reports whether a method runs as it would for an outside caller, or under a guard of its own caller's.
func (m *Machine) isExposed(args []*Value) bool {
	if len(m.held) > 0 || len(args) == 0 {
		return true
	}
	receiver := m.Likely(args[0])
	return m.Entry.Kind != trace.Startup && (receiver.Op != trace.OpAddr || receiver.Cell.Shared)
}

// summed forgets how a function with no effects arrived at its result, if that is plain data from
// inputs that no store gave. Validators and parsers would otherwise weigh on every later condition.
func (m *Machine) summed(result *Value, fn *link.Function, args []*Value) *Value {
	members := result.Members()
	isCompound := func(t *flow.Type) bool { return !t.Failure && (t.Kind < flow.Bool || t.Kind > flow.String) }
	isTelling := func(arg *Value) bool {
		return arg.carriesError() || arg.Op == trace.OpBool || m.Likely(arg).Op == trace.OpHandle || len(m.Reached(arg, 2)) > 0
	}
	branches := slices.ContainsFunc(members, (*Value).dependent) && len(fn.Body().Blocks) >= 4
	if !branches || slices.ContainsFunc(fn.Results(), isCompound) || slices.ContainsFunc(args, isTelling) {
		return result
	}
	summed := make([]*Value, len(members))
	for i, v := range members {
		if summed[i] = v; v.dependent() {
			summed[i] = m.NewValue(Value{Op: trace.OpUnknown, Type: fn.Results()[i], Text: fn.Decl, Args: args, Source: v.Source | m.Unknown(nil, args...).Source})
			if summed[i].Type.Kind == flow.String {
				summed[i].Hint = v
			}
		}
	}
	if result.Op == trace.OpTuple {
		return m.Tuple(summed...)
	}
	return summed[0]
}
