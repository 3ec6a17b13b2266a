package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"honnef.co/go/tools/go/ir"

	"github.com/racevet/racevet/internal/flow"
)

// maxNumbers is how far the constant numbers of an array are kept. A longer one is data, such as an image or a table of checksums.
const maxNumbers = 256

// funcLowerer fills one flow.Func.
type funcLowerer struct {
	*lowerer
	fn        *ir.Function
	f         *flow.Func
	registers map[ir.Value]flow.Ref
	args      []flow.Ref
}

func (l *lowerer) lowerFunc(fn *ir.Function, f *flow.Func) {
	f.Method, f.Literal = fn.Signature.Recv() != nil, fn.Parent() != nil
	f.Init = fn.Parent() == nil && fn.Name() == "init" && !f.Method
	f.Exported = !f.Literal && token.IsExported(fn.Name())
	f.Signature = spellSignature(fn.Signature)
	f.Captures, f.ResultIDs = len(fn.FreeVars), l.tuple(fn.Signature.Results())
	fl := &funcLowerer{lowerer: l, fn: fn, f: f, registers: map[ir.Value]flow.Ref{}}
	for _, param := range fn.Params {
		fl.registers[param], f.ParamIDs = flow.Ref(len(fl.registers)), append(f.ParamIDs, l.typeID(param.Type()))
	}
	for _, captured := range fn.FreeVars {
		fl.registers[captured] = flow.Ref(len(fl.registers))
	}
	order := layOut(fn)
	blocks := fl.number(order)
	for _, b := range order.blocks {
		for _, instr := range b.Instrs {
			fl.lower(instr)
		}
	}
	for _, b := range blocks {
		f.PackBlock(b)
	}
	f.Uses, f.Values, f.Dispatches = distinct(f.Uses), distinct(f.Values), distinct(f.Dispatches)
	f.Works = order.hasWorkerLoop()
	l.noteMutations(fn, f)
}

// number assigns registers and edge numbers.
func (fl *funcLowerer) number(order layout) []flow.Block {
	blocks := make([]flow.Block, len(order.blocks))
	first := int32(len(fl.registers))
	var instrs, edges int32
	for i, b := range order.blocks {
		blocks[i] = flow.Block{
			Start: instrs, End: instrs + int32(len(b.Instrs)), FirstEdge: edges, EndEdge: edges + int32(len(b.Preds)),
			LoopEnd: order.loopEnd[b.Index], Indexed: b.Comment == "rangeindex.loop", Out: make([]flow.Edge, len(b.Succs)),
		}
		if dominator := b.Idom(); dominator != nil {
			blocks[i].Dominator = order.place[dominator.Index]
		}
		for j, instr := range b.Instrs {
			if v, ok := instr.(ir.Value); ok {
				fl.registers[v] = flow.Ref(first + instrs + int32(j))
			}
		}
		instrs, edges = blocks[i].End, blocks[i].EndEdge
	}
	for i, b := range order.blocks {
		for j, pred := range b.Preds {
			for k, next := range pred.Succs {
				if from := order.place[pred.Index]; next == b && from >= 0 {
					blocks[from].Out[k] = flow.Edge{To: int32(i), Number: blocks[i].FirstEdge + int32(j)}
				}
			}
		}
	}
	return blocks
}

func (fl *funcLowerer) ref(v ir.Value) flow.Ref {
	if v == nil {
		return fl.zero(types.Typ[types.UntypedNil])
	}
	if register, ok := fl.registers[v]; ok {
		return register
	}
	return fl.use(fl.operand(v))
}

func (fl *funcLowerer) use(operand flow.Ref) flow.Ref {
	if kind := fl.out.Operands[^operand].Kind; kind == flow.Function || kind == flow.Abstract || kind == flow.Variable {
		fl.f.Uses = append(fl.f.Uses, flow.OperandID(^operand))
	}
	return operand
}

func (fl *funcLowerer) add(values ...ir.Value) {
	for _, v := range values {
		fl.args = append(fl.args, fl.ref(v))
	}
}

func (fl *funcLowerer) lower(instr ir.Instruction) {
	fl.args = fl.args[:0]
	op, typ, name := fl.translate(instr)
	if v, ok := instr.(ir.Value); ok && typ == nil {
		typ = v.Type()
	}
	fl.noteValues(op)
	var id flow.TypeID
	if typ != nil {
		id = fl.typeID(typ)
	}
	var place flow.PlaceID
	if !fl.f.Init && placed[op] {
		place = fl.placeID(fl.f.File, position(instr))
	}
	fl.f.PackInstr(op, place, id, fl.stringID(name), fl.args)
}

// placed marks the operations at which a finding can point.
var placed = [flow.Stop + 1]bool{
	flow.Load: true, flow.Store: true, flow.Lookup: true, flow.MapUpdate: true, flow.Next: true, flow.Call: true,
	flow.Go: true, flow.Defer: true, flow.Send: true, flow.Receive: true, flow.Select: true, flow.Return: true,
}

// position points at a call's method name, which in a chain of calls is on the line that acts.
func position(instr ir.Instruction) token.Pos {
	if call, ok := instr.Source().(*ast.CallExpr); ok {
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
			return selector.Sel.Pos()
		}
	}
	if call, ok := instr.(*ir.Call); ok && !call.Pos().IsValid() && len(call.Call.Args) == 1 {
		if body, ok := call.Call.Args[0].(*ir.MakeClosure); ok { // a range over a function
			return body.Fn.Pos()
		}
	}
	return instr.Pos()
}

func pointee(v ir.Value) types.Type {
	if pointer, ok := v.Type().Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return types.Typ[types.Invalid]
}

func fieldName(holder ir.Value, index int) string {
	if s := structOf(holder.Type()); s != nil {
		return s.Field(index).Name()
	}
	return strconv.Itoa(index)
}

// translate collects instr's arguments, and returns its operation, its type where that is not the result's, and its name.
func (fl *funcLowerer) translate(instr ir.Instruction) (flow.Op, types.Type, string) {
	switch in := instr.(type) {
	case *ir.Alloc:
		return flow.Alloc, pointee(in), variableClass(in)
	case *ir.FieldAddr:
		fl.add(in.X)
		return flow.FieldAddr, pointee(in), fieldName(in.X, in.Field)
	case *ir.Field:
		fl.add(in.X)
		return flow.FieldOf, nil, fieldName(in.X, in.Field)
	case *ir.IndexAddr:
		fl.add(in.X, in.Index)
		return flow.IndexAddr, pointee(in), ""
	case *ir.CompositeValue:
		fl.composite(in)
		return flow.Composite, nil, ""
	case *ir.BinOp:
		fl.add(in.X, in.Y)
		return flow.Binary, nil, in.Op.String()
	case *ir.UnOp:
		fl.add(in.X)
		return flow.Unary, nil, in.Op.String()
	case *ir.MakeInterface:
		fl.add(in.X)
		fl.noteBoxing(in.X, in.Type())
		return flow.Box, in.X.Type(), ""
	case *ir.ChangeInterface:
		fl.add(in.X)
		fl.noteBoxing(in.X, in.Type())
		return flow.Copy, nil, ""
	case *ir.TypeAssert:
		fl.add(in.X)
		fl.noteBoxing(in.X, in.AssertedType)
		return flow.Assert, nil, ""
	case *ir.Extract:
		fl.args = append(fl.args, fl.ref(in.Tuple), flow.Ref(in.Index))
		return flow.Extract, nil, ""
	case *ir.Slice:
		fl.add(in.X, in.Low, in.High)
		return flow.Reslice, nil, ""
	case *ir.MakeSlice:
		fl.add(in.Len)
		return flow.Make, nil, ""
	case *ir.MakeChan:
		fl.add(in.Size)
		return flow.Make, nil, ""
	case *ir.MakeMap:
		return flow.Make, nil, ""
	case *ir.MakeClosure:
		return fl.closure(in), nil, ""
	case *ir.Call:
		fl.call(&in.Call)
		return flow.Call, nil, ""
	case *ir.Go:
		fl.call(&in.Call)
		return flow.Go, nil, ""
	case *ir.Defer:
		fl.call(&in.Call)
		return flow.Defer, nil, ""
	case *ir.Select:
		for _, state := range in.States {
			if fl.add(state.Chan, state.Chan); state.Send != nil {
				fl.args[len(fl.args)-1] = fl.ref(state.Send)
			}
		}
		if !in.Blocking {
			return flow.Select, nil, flow.WithDefault
		}
		return flow.Select, nil, ""
	case *ir.ConstantSwitch:
		fl.add(in.Tag)
		for _, value := range in.Conds {
			if value == nil {
				value = in.Tag
			}
			fl.add(value)
		}
		return flow.Switch, nil, ""
	}
	for _, operand := range instr.Operands(nil) {
		fl.add(*operand)
	}
	return plainOp(instr), nil, ""
}

// plainOp is the operation of an instruction whose arguments are just its operands.
func plainOp(instr ir.Instruction) flow.Op {
	switch instr.(type) {
	case *ir.Phi:
		return flow.Phi
	case *ir.Load:
		return flow.Load
	case *ir.Store:
		return flow.Store
	case *ir.Index:
		return flow.Index
	case *ir.MapLookup:
		return flow.Lookup
	case *ir.MapUpdate:
		return flow.MapUpdate
	case *ir.ChangeType, *ir.Convert, *ir.MultiConvert, *ir.Range:
		return flow.Copy
	case *ir.TypeSwitch:
		return flow.TypeSwitch
	case *ir.Next:
		return flow.Next
	case *ir.Send:
		return flow.Send
	case *ir.Recv:
		return flow.Receive
	case *ir.RunDefers:
		return flow.RunDefers
	case *ir.Jump:
		return flow.Jump
	case *ir.If:
		return flow.If
	case *ir.Return:
		return flow.Return
	case *ir.Panic, *ir.Unreachable:
		return flow.Stop
	}
	return flow.Havoc
}

func (fl *funcLowerer) composite(in *ir.CompositeValue) {
	isArray := structOf(in.Type()) == nil
	for i, member := range in.Values {
		if isData := isArray && i >= maxNumbers && isNumber(member); in.Bitmap.Bit(i) == 1 && !isData {
			fl.args = append(fl.args, fl.constant(fieldName(in, i), types.Typ[types.String]), fl.ref(member))
		}
	}
}

func isNumber(v ir.Value) bool {
	_, isConstant := v.(*ir.Const)
	basic, isBasic := v.Type().Underlying().(*types.Basic)
	return isConstant && isBasic && basicKind(basic) == flow.Number
}

func (fl *funcLowerer) closure(in *ir.MakeClosure) flow.Op {
	fn := in.Fn.(*ir.Function)
	method, bound := fn.Object().(*types.Func)
	if !bound || !strings.HasSuffix(fn.Name(), "$bound") {
		fl.add(fn)
		fl.add(in.Bindings...)
		return flow.Closure
	}
	receiver := in.Bindings[0]
	fl.args = append(fl.args, fl.use(^flow.Ref(fl.funcOperand(method.Origin(), receiver.Type(), nil))), fl.ref(receiver))
	return flow.Bind
}

func (fl *funcLowerer) call(call *ir.CallCommon) {
	if fn := heldFunction(call.Value); fn != nil {
		fl.args = append(fl.args, fl.use(^flow.Ref(fl.funcOperand(fn, nil, nil))))
		fl.add(call.Args...)
		return
	}
	if call.IsInvoke() {
		fl.args = append(fl.args, fl.use(^flow.Ref(fl.funcOperand(call.Method, call.Value.Type(), nil))))
	} else if _, builtin := call.Value.(*ir.Builtin); !builtin && call.StaticCallee() == nil {
		fl.noteDispatch(call)
	}
	fl.noteTypeArguments(call)
	fl.add(call.Value)
	fl.add(call.Args...)
}
