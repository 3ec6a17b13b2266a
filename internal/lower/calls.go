package lower

import (
	"cmp"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/racevet/racevet/internal/flow"
)

// This file notes what the call graph needs beyond a function's direct calls: the functions that it
// hands on, the function values that it calls, and the types that it puts in interfaces.

func distinct[T cmp.Ordered](list []T) []T {
	slices.Sort(list)
	return slices.Compact(list)
}

// noteValues notes the functions among the current instruction's arguments that it does not call.
func (fl *funcLowerer) noteValues(op flow.Op) {
	args := fl.args
	switch op {
	case flow.Call, flow.Go, flow.Defer:
		args = args[1:]
	case flow.Extract:
		return
	}
	for _, arg := range args {
		if arg >= 0 {
			continue
		}
		if kind := fl.out.Operands[^arg].Kind; kind == flow.Function || kind == flow.Abstract {
			fl.f.Values = append(fl.f.Values, flow.OperandID(^arg))
		}
	}
}

// noteDispatch notes a call of a function value. A parameter, or what another call has just returned,
// is accounted for by whoever mentions the function, so only one that was stored counts as a dispatch.
func (fl *funcLowerer) noteDispatch(call *ir.CallCommon) {
	fl.f.Indirect = true
	if wasStored(call.Value, 3) {
		fl.f.Dispatches = append(fl.f.Dispatches, spellSignature(call.Signature()))
	}
}

func wasStored(v ir.Value, depth int) bool {
	switch v := v.(type) {
	case *ir.Load:
		switch v.X.(type) {
		case *ir.Alloc, *ir.FreeVar:
			return false
		}
		return true
	case *ir.Field, *ir.Index, *ir.MapLookup, *ir.Next, *ir.Recv, *ir.Select, *ir.TypeAssert:
		return true
	case *ir.Extract:
		return wasStored(v.Tuple, depth)
	case *ir.Phi:
		return depth > 0 && slices.ContainsFunc(v.Edges, func(edge ir.Value) bool { return wasStored(edge, depth-1) })
	}
	return false
}

// noteBoxing notes a conversion to an interface. A constant nil, as in `var _ I = (*T)(nil)`, is only an assertion.
func (fl *funcLowerer) noteBoxing(v ir.Value, to types.Type) {
	if c, isConst := v.(*ir.Const); !isConst || !c.IsNil() {
		fl.noteConversion(v.Type(), to)
	}
}

// noteTypeArguments notes that a generic function may call the methods by which it constrains its type arguments, as a pool runs its tasks.
func (fl *funcLowerer) noteTypeArguments(call *ir.CallCommon) {
	callee := call.StaticCallee()
	if callee == nil || callee.Origin() == nil {
		return
	}
	for i, arg := range callee.TypeArgs() {
		fl.noteConversion(arg, callee.Origin().TypeParams().At(i).Constraint())
	}
}

func (fl *funcLowerer) noteConversion(from, to types.Type) {
	iface, ok := to.Underlying().(*types.Interface)
	if !ok || iface.NumMethods() == 0 || types.Identical(to, types.Universe.Lookup("error").Type()) {
		return
	}
	if namedOf(from) == nil && !types.IsInterface(from) {
		return
	}
	boxing := flow.Boxing{Concrete: fl.typeID(from), Interface: fl.typeID(to)}
	if slices.ContainsFunc(fl.f.Boxings, func(b flow.Boxing) bool { return b.Concrete == boxing.Concrete && b.Interface == boxing.Interface }) {
		return
	}
	for method := range iface.Methods() {
		boxing.Methods = append(boxing.Methods, method.Name())
	}
	fl.f.Boxings = append(fl.f.Boxings, boxing)
}
