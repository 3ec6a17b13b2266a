package lower

import (
	"fmt"
	"go/constant"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/racevet/racevet/internal/flow"
)

// maxText is the longest constant that is kept whole. It is above every limit on SQL and Lua text,
// so those readers still refuse a constant that was cut.
const maxText = 2 << 20

type operandKey struct {
	kind     flow.OperandKind
	text     string
	typ      flow.TypeID
	typeArgs string
}

func (l *lowerer) intern(o flow.Operand) flow.OperandID {
	key := operandKey{kind: o.Kind, text: o.Text, typ: o.TypeID}
	if len(o.TypeArgIDs) > 0 {
		key.typeArgs = fmt.Sprint(o.TypeArgIDs)
	}
	id, ok := l.operands[key]
	if !ok {
		id = flow.OperandID(len(l.out.Operands))
		l.operands[key], l.out.Operands = id, append(l.out.Operands, new(o))
	}
	return id
}

func receiverName(fn *types.Func) string {
	if receiver := fn.Signature().Recv(); receiver != nil {
		if named := namedOf(receiver.Type()); named != nil {
			return declarer(fn, named).Name()
		}
		return "interface"
	}
	return ""
}

// declarer is the type that declares a method. After
//
//	type Conn redis.Conn
//
// the receiver of Do is redis.Conn if that line was checked from source, but Conn if it was read from export data.
func declarer(method *types.Func, receiver *types.Named) types.Object {
	home := method.Pkg()
	if home == receiver.Obj().Pkg() || !types.IsInterface(receiver) {
		return receiver.Obj()
	}
	wanted := methodNames(receiver)
	for _, name := range home.Scope().Names() {
		if other, ok := home.Scope().Lookup(name).(*types.TypeName); ok && !other.IsAlias() && slices.Equal(methodNames(other.Type()), wanted) {
			return other
		}
	}
	return receiver.Obj()
}

// methodNames lists the methods that an interface declares itself, and then all that it has.
func methodNames(t types.Type) (names []string) {
	if iface, ok := t.Underlying().(*types.Interface); ok {
		for _, method := range slices.AppendSeq(slices.Collect(iface.ExplicitMethods()), iface.Methods()) {
			names = append(names, method.Name())
		}
	}
	return names
}

func declName(fn *types.Func) string {
	if receiver := receiverName(fn); receiver != "" {
		return receiver + "." + fn.Name()
	}
	return fn.Name()
}

func packagePath(object types.Object) string {
	if object.Pkg() == nil {
		return ""
	}
	return object.Pkg().Path()
}

func symbolOf(fn *types.Func) string { return packagePath(fn) + "." + declName(fn) }

func funcSymbol(fn *ir.Function) string {
	top := outermost(fn)
	if object, ok := top.Object().(*types.Func); ok && top.Signature.Recv() != nil {
		return packagePath(object) + "." + receiverName(object) + "." + fn.Name()
	}
	return top.Pkg.Pkg.Path() + "." + fn.Name()
}

// funcOperand names a declared function. For an interface's method, through is the interface that is called.
func (l *lowerer) funcOperand(fn *types.Func, through types.Type, typeArgs []types.Type) flow.OperandID {
	o := flow.Operand{
		Kind: flow.Function, Text: symbolOf(fn), Package: packagePath(fn), Receiver: receiverName(fn), Name: fn.Name(),
		Variadic: fn.Signature().Variadic(),
	}
	if receiver := fn.Signature().Recv(); receiver != nil {
		_, o.PointerReceiver = types.Unalias(receiver.Type()).(*types.Pointer)
		if types.IsInterface(receiver.Type()) {
			if o.Kind = flow.Abstract; through == nil {
				through = receiver.Type()
			}
			o.TypeID = l.typeID(through)
		}
	}
	for _, arg := range typeArgs {
		o.TypeArgIDs = append(o.TypeArgIDs, l.typeID(arg))
	}
	return l.intern(o)
}

func (l *lowerer) constant(text string, t types.Type) flow.Ref {
	return ^flow.Ref(l.intern(flow.Operand{Kind: flow.Constant, Text: text[:min(len(text), maxText)], TypeID: l.typeID(t)}))
}

// constantName is the name of an enumeration's member, or "".
func (l *lowerer) constantName(c *ir.Const) string {
	named, ok := types.Unalias(c.Type()).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return ""
	}
	members, ok := l.enums[named]
	if !ok {
		members = map[string]string{}
		scope := l.wholeScope(named.Obj().Pkg())
		for _, name := range scope.Names() {
			if member, ok := scope.Lookup(name).(*types.Const); ok && member.Type() == named && !inTest(l.pass.Fset, member.Pos()) &&
				(member.Exported() || member.Pkg() == l.pass.Pkg) {
				members[member.Val().String()] = name
			}
		}
		l.enums[named] = members
	}
	return members[c.Value.String()]
}

// wholeScope is empty for a dependency that only others import. How much is known of that depends on the driver and its cache.
func (l *lowerer) wholeScope(pkg *types.Package) *types.Scope {
	if pkg == l.pass.Pkg || slices.Contains(l.pass.Pkg.Imports(), pkg) || l.isOwn(pkg.Path()) {
		return pkg.Scope()
	}
	return new(types.Scope)
}

func (l *lowerer) zero(t types.Type) flow.Ref {
	return ^flow.Ref(l.intern(flow.Operand{Kind: flow.ZeroValue, TypeID: l.typeID(t)}))
}

// operand interns a value that no instruction computes.
func (l *lowerer) operand(v ir.Value) flow.Ref {
	switch v := v.(type) {
	case *ir.Const:
		if v.Value == nil {
			break
		}
		if v.Value.Kind() == constant.String {
			return l.constant(constant.StringVal(v.Value), v.Type())
		}
		ref := l.constant(v.Value.String(), v.Type())
		if o := l.out.Operands[^ref]; o.Name == "" {
			o.Name = l.constantName(v)
		}
		return ref
	case *ir.Global:
		path := v.Pkg.Pkg.Path()
		variable := v.Type().(*types.Pointer).Elem()
		return ^flow.Ref(l.intern(flow.Operand{Kind: flow.Variable, Text: path + "." + v.Name(), Package: path, Name: v.Name(), TypeID: l.typeID(variable)}))
	case *ir.Builtin:
		return ^flow.Ref(l.intern(flow.Operand{Kind: flow.Builtin, Text: v.Name(), Name: v.Name()}))
	case *ir.Function:
		if object, ok := v.Object().(*types.Func); ok && object.Name() != "init" {
			return ^flow.Ref(l.funcOperand(object.Origin(), nil, v.TypeArgs()))
		}
		return ^flow.Ref(l.intern(flow.Operand{Kind: flow.Function, Text: funcSymbol(v), Package: l.out.Path, Name: v.Name()}))
	}
	return l.zero(v.Type())
}
