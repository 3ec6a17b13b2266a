package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
)

// maxUnrolled is the length of the longest known list whose loop is run item by item.
const maxUnrolled = 8

// frame is the state of a running function.
type frame struct {
	parent    *frame
	fn        *function
	body      *flow.Body
	call      *Call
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
	deferrals []*Deferral
	// tails holds the ends of blocks that wait for the deferred calls to run.
	tails []tail
	exit  cond.Cond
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
func (m *machine) enter(fn *function, args, captured []*Value, typeArgs []*flow.Type) *Value {
	body, params := fn.Body(), fn.Params()
	call := &Call{Entry: m.Entry, Func: fn.Func, Guard: m.guard, First: len(m.Events), args: args, maker: m.maker}
	m.maker = nil
	if m.frame.body != nil {
		call.Parent, call.Depth, call.site = m.frame.call, m.frame.call.Depth+1, m.frame.instr
	}
	f := &frame{parent: m.frame, fn: fn, body: body, call: call, typeArgs: typeArgs, first: len(params) + fn.Captures}
	f.registers, f.edges = make([]*Value, f.first+len(body.Instrs)), make([]cond.Cond, int(body.Edges)+len(body.Blocks))
	f.guards = f.edges[body.Edges:]
	for i := copy(f.registers[:len(params)], args); i < len(params); i++ {
		f.registers[i] = unknown(params[i].With(typeArgs))
	}
	copy(f.registers[len(params):f.first], captured)
	m.entered[fn]++
	steps := m.steps
	outerPath := m.path
	m.frame, m.path = f, cond.False

	m.runInstrs(&body.Blocks[0], 0, body.Blocks[0].End, exactPass)
	m.runBlocks(1, int32(len(body.Blocks)))
	m.runDeferred()

	m.frame, m.path, m.guard, call.End = f.parent, outerPath, f.exit, len(m.Events)
	if fn.handles && !fn.Literal && m.Entry.Kind == Request && !m.Entry.detached && m.steps-steps > 2*m.handlerSteps {
		m.Entry.Name, m.handlerSteps = fn.name(), m.steps-steps // the handler does most of the work, not its middleware
	}
	if call.End > call.First {
		m.Calls = append(m.Calls, call)
	}
	return call.Result
}

func (m *machine) runBlocks(from, to int32) {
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

func (m *machine) incoming(b *flow.Block) cond.Cond {
	guard := cond.False
	for _, edge := range m.frame.edges[b.FirstEdge:b.EndEdge] {
		wider := m.frame.guards[b.Dominator]
		if guard = m.either(guard, edge, wider); guard == wider {
			break
		}
	}
	return guard
}

func (m *machine) runBlock(b *flow.Block, how pass) {
	f := m.frame
	if m.guard = m.incoming(b); m.guard == cond.False {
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
				v = choice(edge, m.operand(phi.Args[i]), v)
			}
		}
		if how != exactPass && phi.Type.Kind == flow.Number && v.op != opCounter {
			v = compose(opCounter, phi.Type, v)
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

func (m *machine) set(instr int32, v *Value) {
	register := &m.frame.registers[m.frame.first+int(instr)]
	if m.frame.rerun {
		v = choice(m.guard, v, *register)
	}
	*register = v
}

// runInstrs runs part of a block, and passes the current paths on to its successors.
func (m *machine) runInstrs(b *flow.Block, from, to int32, how pass) {
	f, events := m.frame, len(m.Events)
	if b != nil {
		f.guards[b.Index] = m.either(f.guards[b.Index], m.guard, f.guards[b.Dominator])
	}
	m.steps += int(to - from)
	for i := from; i < to && m.guard != cond.False; i++ {
		f.instr = &f.body.Instrs[i]
		switch in := f.instr; in.Op {
		case flow.Jump:
			m.follow(b.Out[0], cond.True)
		case flow.If:
			test := m.truth(m.operand(in.Args[0]))
			if how == leavingPass {
				m.leaveBy(b, test, m.Events[events:])
				return
			}
			m.follow(b.Out[0], test)
			m.follow(b.Out[1], test.Not())
		case flow.Switch:
			m.runSwitch(b, in)
		case flow.RunDefers:
			f.tails = append(f.tails, tail{m.guard, i + 1, to, len(m.Events)})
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

func (m *machine) follow(edge flow.Edge, test cond.Cond) {
	guard := &m.frame.edges[edge.Number]
	*guard = m.Or(*guard, m.And(m.guard, test))
}

func (m *machine) runSwitch(b *flow.Block, in *flow.Instr) {
	tag := m.narrow(m.operand(in.Args[0]))
	otherwise := slices.Index(in.Args[1:], in.Args[0])
	if otherwise < 0 || tag.op == opConst && in.Args[0] < 0 {
		otherwise = len(b.Out) - 1
	}
	rest := cond.True
	for i, edge := range b.Out {
		if i != otherwise {
			matches := m.ask(nilValue, func() cond.Cond { return m.equal(tag, m.operand(in.Args[i+1])) })
			m.follow(edge, m.And(rest, matches))
			rest = m.And(rest, matches.Not())
		}
	}
	m.follow(b.Out[otherwise], rest)
}

// runDeferred runs each deferred call once, for all the ways out together, and then completes the returns.
func (m *machine) runDeferred() {
	f := m.frame
	m.guard = cond.False
	for _, t := range f.tails {
		m.guard = m.Or(m.guard, t.guard)
	}
	outer := m.deferral
	for _, d := range slices.Backward(f.deferrals) {
		m.deferral, f.instr = d, d.instr
		m.when(d.Guard, func() { m.call(d.callee, d.args, flow.Unknown) })
	}
	m.deferral = outer
	after := m.guard
	for _, t := range f.tails {
		m.guard = m.And(t.guard, after)
		exits := len(f.call.Exits)
		if f.body.Instrs[t.to-1].Op == flow.Return {
			m.runInstrs(nil, t.from, t.to, exactPass)
		}
		if len(f.call.Exits) > exits {
			f.call.Exits[exits].Index = t.index
		}
	}
}

func (m *machine) leave(in *flow.Instr, index int) {
	f := m.frame
	exit := Exit{Guard: m.guard, Index: index, instr: in}
	results := m.operands(in.Args)
	for i, v := range results {
		switch results[i] = m.narrow(v); {
		case len(m.Events) == f.call.First:
		case f.fn.Results()[i].Failure:
			exit.Fails = m.And(m.guard, m.truth(v))
		case f.fn.Results()[i].Kind == flow.Bool:
			exit.yes = m.And(m.guard, m.truth(v))
		}
	}
	if len(results) == 1 {
		f.call.Result = choice(m.guard, results[0], f.call.Result)
	} else if len(results) > 1 {
		f.call.Result = choice(m.guard, tuple(results...), f.call.Result)
	}
	f.call.Exits, f.exit = append(f.call.Exits, exit), m.Or(f.exit, m.guard)
}
