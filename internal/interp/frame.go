package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/trace"
)

// maxUnrolled is the length of the longest known list whose loop is run item by item.
const maxUnrolled = 8

// frame is the state of a running function.
type frame struct {
	parent    *frame
	fn        *link.Function
	body      *flow.Body
	call      *trace.Call
	typeArgs  []*flow.Type
	registers []*Value
	first     int // the register of the first instruction
	// edges holds the paths that wait on each edge, and guards those that have entered each block.
	edges, guards []cond.Cond
	instr         *flow.Instr
	// promotions counts the embedded fields through which the current call has gone.
	promotions int
	inHeader   bool
	// rerun says that registers may hold values of an earlier iteration, which paths that left the loop still need.
	rerun     bool
	deferrals []deferred
	// tails holds the ends of blocks that wait for the deferred calls to run.
	tails []tail
	// exits lists the returns so far, and exit holds where any is taken.
	exits  []trace.Exit
	exit   cond.Cond
	result *Value
}

// deferred is a call that waits for its function to return.
type deferred struct {
	*trace.Deferral
	callee *Value
	args   []*Value
}

type tail struct {
	guard    cond.Cond
	from, to int32
	index    int
}

// pass is the way in which a loop's header is run.
type pass uint8

const (
	exactPass   pass = iota // values are taken as they are
	widenedPass             // numbers that the loop changes stand for every iteration
	leavingPass             // as widened, and the loop is not entered again
)

// enter runs a function's body and returns its result, or nil if it has none or never returns.
func (m *Machine) enter(fn *link.Function, args, captured []*Value, typeArgs []*flow.Type) *Value {
	body, params := fn.Body(), fn.Params()
	call := &trace.Call{Entry: m.Entry, Func: fn.Func, Guard: m.Guard, First: len(m.Events), Maker: m.maker, Middleware: m.inMiddleware}
	m.maker = nil
	if m.frame.body != nil {
		call.Parent, call.Depth, call.Site = m.frame.call, m.frame.call.Depth+1, m.frame.instr
	}
	first := len(params) + fn.Captures
	f := m.pushFrame(first+len(body.Instrs), int(body.Edges)+len(body.Blocks))
	f.parent, f.fn, f.body, f.call, f.typeArgs, f.first = m.frame, fn, body, call, typeArgs, first
	f.guards = f.edges[body.Edges:]
	for i := copy(f.registers[:len(params)], args); i < len(params); i++ {
		f.registers[i] = m.Unknown(params[i].With(typeArgs))
	}
	copy(f.registers[len(params):f.first], captured)
	m.countRun(fn)
	steps := m.steps
	outerPath := m.path
	m.frame, m.path = f, cond.False

	m.runInstrs(&body.Blocks[0], 0, body.Blocks[0].End, exactPass)
	m.runBlocks(1, int32(len(body.Blocks)))
	m.runDeferred()

	m.frame, m.path, m.Guard, call.End = f.parent, outerPath, f.exit, len(m.Events)
	m.settleSpans(call)
	if m.mayName(fn, call) && m.steps-steps > 2*m.handlerSteps {
		m.Entry.Name, m.handlerSteps = fn.Name(), m.steps-steps // the handler does most of the work, not its middleware
	}
	if call.End > call.First {
		call.Exits = slices.Clone(f.exits)
		m.record(call, args, f.result)
	}
	m.popFrame()
	return f.result
}

// record keeps a call that has had effects.
func (m *Machine) record(call *trace.Call, args []*Value, result *Value) {
	call.Fixed = !call.Func.Literal && !slices.ContainsFunc(args, func(arg *Value) bool { return !m.isFixed(arg) })
	m.returned = append(m.returned, returned{call, args, result})
}

// isFixed reports whether v is the same for every request: a constant, a handle, or part of the wiring.
func (m *Machine) isFixed(v *Value) bool {
	switch v = v.Unboxed(); {
	case v.Op == trace.OpHandle:
		return !v.Handle().IsQuery()
	case v.Op == trace.OpContext || v.Type.IsContext():
		return true
	case v.Op == trace.OpAddr:
		return v.Cell.Outside || (v.Cell.Value == nil && len(v.Cell.Fields)+len(v.Cell.Items) == 0)
	}
	return v.Source&^(trace.FromGuess|trace.FromClock) == 0 && !m.isFunction(v) && !m.isLoaded(v) && (v.Op != trace.OpChoice || !isObject(v.Type))
}

func (m *Machine) runBlocks(from, to int32) {
	for i := from; i < to; {
		if b := &m.frame.body.Blocks[i]; b.LoopEnd > 0 {
			m.runLoop(i)
			i = b.LoopEnd
		} else {
			m.runBlock(b, exactPass)
			i++
		}
	}
}

func (m *Machine) incoming(b *flow.Block) cond.Cond {
	guard := cond.False
	for _, edge := range m.frame.edges[b.FirstEdge:b.EndEdge] {
		wider := m.frame.guards[b.Dominator]
		if guard = m.Either(guard, edge, wider); guard == wider {
			break
		}
	}
	return guard
}

func (m *Machine) runBlock(b *flow.Block, how pass) {
	f := m.frame
	if m.Guard = m.incoming(b); m.Guard == cond.False {
		return
	}
	edges := f.edges[b.FirstEdge:b.EndEdge]
	var buffer [8]*Value
	merged, start := buffer[:0], b.Start
	for ; f.body.Instrs[start].Op == flow.Phi; start++ {
		phi := &f.body.Instrs[start]
		var v *Value
		for i, edge := range edges {
			if edge != cond.False {
				v = m.Choice(edge, m.operand(phi.Args[i]), v)
			}
		}
		step := ""
		if how == leavingPass {
			step = m.stepByRow(phi)
		}
		if step != "" {
			v = m.movedByRows(step, v)
		} else if how != exactPass && phi.Type.Kind == flow.Number && v.Op != trace.OpCounter {
			v = m.Compose(trace.OpCounter, phi.Type, v)
		} else if how == widenedPass && changesLater(phi.Type, v) {
			v = m.AnyOf([]*Value{m.Unknown(phi.Type), v})
		}
		merged = append(merged, v)
	}
	for i, v := range merged {
		m.set(b.Start+int32(i), v)
	}
	clear(edges)
	f.inHeader = how == widenedPass
	m.runInstrs(b, start, b.End, how)
	f.inHeader = false
}

func (m *Machine) set(instr int32, v *Value) {
	register := &m.frame.registers[m.frame.first+int(instr)]
	if m.frame.rerun {
		v = m.Choice(m.Guard, v, *register)
	}
	*register = v
}

// runInstrs runs part of a block, and passes the current paths on to its successors.
func (m *Machine) runInstrs(b *flow.Block, from, to int32, how pass) {
	f, events := m.frame, len(m.Events)
	if b != nil {
		f.guards[b.Index] = m.Either(f.guards[b.Index], m.Guard, f.guards[b.Dominator])
	}
	m.steps += int(to - from)
	for i := from; i < to && m.Guard != cond.False; i++ {
		f.instr = &f.body.Instrs[i]
		switch in := f.instr; in.Op {
		case flow.Jump:
			m.follow(b.Out[0], cond.True)
		case flow.If:
			test := m.Truth(m.operand(in.Args[0]))
			if how == leavingPass {
				m.leaveBy(b, test, m.Events[events:])
				return
			}
			m.noteRuledOut(b, test)
			m.follow(b.Out[0], test)
			m.follow(b.Out[1], test.Not())
		case flow.Switch:
			m.runSwitch(b, in)
		case flow.RunDefers:
			f.tails = append(f.tails, tail{m.Guard, i + 1, to, len(m.Events)})
			return
		case flow.Return:
			m.leave(in, len(m.Events))
		case flow.Stop:
		default:
			if v := m.execute(in); v != nil {
				m.set(i, v)
			}
		}
	}
}

func (m *Machine) follow(edge flow.Edge, test cond.Cond) {
	guard := &m.frame.edges[edge.Number]
	*guard = m.Or(*guard, m.And(m.Guard, test))
}

func (m *Machine) runSwitch(b *flow.Block, in *flow.Instr) {
	tag := m.Narrow(m.operand(in.Args[0]))
	otherwise := slices.Index(in.Args[1:], in.Args[0])
	if otherwise < 0 || tag.Op == trace.OpConst && in.Args[0] < 0 {
		otherwise = len(b.Out) - 1
	}
	rest := cond.True
	for i, edge := range b.Out {
		if i != otherwise {
			matches := m.Ask(NilValue, func() cond.Cond { return m.equal(tag, m.operand(in.Args[i+1])) })
			m.follow(edge, m.And(rest, matches))
			rest = m.And(rest, matches.Not())
		}
	}
	m.follow(b.Out[otherwise], rest)
}

// runDeferred runs each deferred call once, for all the ways out together, and then completes the returns.
func (m *Machine) runDeferred() {
	f := m.frame
	m.Guard = cond.False
	for _, t := range f.tails {
		m.Guard = m.Or(m.Guard, t.guard)
	}
	outer := m.deferral
	for _, d := range slices.Backward(f.deferrals) {
		m.deferral, f.instr = d.Deferral, d.Instr
		m.When(d.Guard, func() { m.Call(d.callee, d.args, flow.Unknown) })
	}
	m.deferral = outer
	after := m.Guard
	for _, t := range f.tails {
		m.Guard = m.And(t.guard, after)
		exits := len(f.exits)
		if f.body.Instrs[t.to-1].Op == flow.Return {
			m.runInstrs(nil, t.from, t.to, exactPass)
		}
		if len(f.exits) > exits {
			f.exits[exits].Index = t.index
		}
	}
}

func (m *Machine) leave(in *flow.Instr, index int) {
	f := m.frame
	exit := trace.Exit{Guard: m.Guard, Index: index, Instr: in}
	results := m.operands(in.Args)
	for i, v := range results {
		switch results[i] = m.Narrow(v); {
		case len(m.Events) == f.call.First:
		case f.fn.Results()[i].Failure:
			exit.Fails = m.And(m.Guard, m.Truth(v))
		case f.fn.Results()[i].Kind == flow.Bool:
			exit.Affirms = m.And(m.Guard, m.Truth(v))
		}
	}
	if len(results) == 1 {
		f.result = m.Choice(m.Guard, results[0], f.result)
	} else if len(results) > 1 {
		f.result = m.Choice(m.Guard, m.Tuple(results...), f.result)
	}
	f.exits, f.exit = append(f.exits, exit), m.Or(f.exit, m.Guard)
}

// changesLater reports whether a loop's variable starts as a constant that later iterations may have replaced,
// as a flag or a pointer to the previous item does. The body runs once, and must not fold a branch on it.
func changesLater(t *flow.Type, first *Value) bool {
	return (first.Op == trace.OpConst || first.Op == trace.OpZero) && (t.Kind == flow.Bool || t.Kind == flow.Pointer)
}

// mayName reports whether the entry may be named after a call: one of a handler, and not of a helper that only looks at the request.
func (m *Machine) mayName(fn *link.Function, call *trace.Call) bool {
	isRequest := m.Entry.Kind == trace.Request && !m.Entry.Detached
	if !isRequest || !fn.Handles || fn.Literal || m.inMiddleware {
		return false
	}
	return slices.ContainsFunc(m.Events[call.First:], func(e *trace.Event) bool { return e.Kind == trace.Write || e.Kind == trace.Lock })
}

// countRun notes that a function has been followed.
func (m *Machine) countRun(fn *link.Function) {
	r := &m.runs[fn.Index]
	if r.entered++; r.entered == 1 {
		m.followed = append(m.followed, fn)
	}
	if m.isSketch() {
		r.passed++
	}
	if m.runsOnce && m.Loop.Serves() {
		m.result.Worked = append(m.result.Worked, fn)
	}
}
