package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"honnef.co/go/tools/go/ir"

	"github.com/racevet/racevet/internal/flow"
)

// variableClass names a local variable that closures may share, or returns "".
func variableClass(v ir.Value) string {
	switch v := v.(type) {
	case *ir.FreeVar:
		return funcSymbol(outermost(v.Parent())) + "." + v.Name()
	case *ir.Alloc:
		if name := v.Comment(); v.Heap && token.IsIdentifier(name) {
			return funcSymbol(outermost(v.Parent())) + "." + name
		}
	}
	return ""
}

// classes names the fields and variables that lead to v, innermost first, and says whether
// v's own function allocated the memory.
func classes(v ir.Value) (names []string, local bool) {
	for inside := true; ; {
		switch x := v.(type) {
		case *ir.FieldAddr:
			if named := namedOf(x.X.Type()); named != nil && inside {
				names = append(names, typeName(named)+"."+fieldName(x.X, x.Field))
			}
			v = x.X
		case *ir.IndexAddr:
			v = x.X
		case *ir.MapLookup:
			v = x.X
		case *ir.Load:
			// A map or slice belongs to the place that holds it; a struct behind a pointer does not.
			inside = inside && len(names) == 0
			if _, spilled := x.X.(*ir.Alloc); spilled {
				if inside {
					names = append(names, variableClass(x.X))
				}
				return names, false
			}
			v = x.X
		case *ir.Global:
			if inside {
				names = append(names, x.Pkg.Pkg.Path()+"."+x.Name())
			}
			return names, false
		case *ir.FreeVar:
			if inside {
				names = append(names, variableClass(x))
			}
			return names, false
		case *ir.Alloc, *ir.MakeMap, *ir.MakeSlice:
			return nil, true
		default:
			return names, false
		}
	}
}

// mutatedBy returns the addresses and containers that instr writes, and those that it lets a callee write.
func mutatedBy(instr ir.Instruction) (written ir.Value, lent []ir.Value) {
	switch in := instr.(type) {
	case *ir.Store:
		return in.Addr, nil
	case *ir.MapUpdate:
		return in.Map, nil
	case *ir.MakeInterface:
		lent = []ir.Value{in.X}
	case ir.CallInstruction:
		call := in.Common()
		if builtin, ok := call.Value.(*ir.Builtin); ok {
			if builtin.Name() == "delete" || builtin.Name() == "clear" {
				return call.Args[0], nil
			}
			return nil, nil
		}
		lent = call.Args
	}
	return nil, lent
}

func isWritableThrough(v ir.Value) bool {
	switch v.(type) {
	case *ir.FieldAddr, *ir.Global:
		return true
	}
	_, isMap := v.Type().Underlying().(*types.Map)
	return isMap
}

// noteMutations records what fn writes, so that reads of everything else need no event.
func (l *lowerer) noteMutations(fn *ir.Function, f *flow.Func) {
	var written, read []string
	for _, b := range fn.Blocks {
		for _, instr := range b.Instrs {
			switch in := instr.(type) {
			case *ir.Go, *ir.Send:
				f.Concurrent = true
			case *ir.Load:
				if field, ok := in.X.(*ir.FieldAddr); ok && f.Method {
					names, _ := classes(field)
					read = append(read, names...)
				}
			}
			target, lent := mutatedBy(instr)
			if target != nil {
				names, local := classes(target)
				f.Writes, written = f.Writes || !local, append(written, names...)
				f.SetsGlobal = f.SetsGlobal || isGlobal(target)
			}
			for _, v := range lent {
				if isWritableThrough(v) {
					names, _ := classes(v)
					f.Memoizes = f.Memoizes || f.Method && len(names) > 0 && (isMemoHolder(v) || givesRecipe(instr))
					l.markMutated(f, names)
				}
			}
		}
	}
	l.markMutated(f, written)
	slices.Sort(read)
	f.Memoizes = f.Memoizes || mayRebuild(fn, written, read) || len(fn.Blocks) > 1 && slices.ContainsFunc(written, func(name string) bool {
		_, found := slices.BinarySearch(read, name)
		return found && !ast.IsExported((&flow.Type{Name: name}).Base())
	})
}

// mayRebuild reports whether a method takes and gives nothing, and assigns a field that it does not read, as in:
//
//	if c.dirty { c.rebuild() }
func mayRebuild(fn *ir.Function, written, read []string) bool {
	isBare := fn.Signature.Params().Len()+fn.Signature.Results().Len() == 0 && !ast.IsExported(fn.Name())
	return isBare && len(read) > 0 && slices.ContainsFunc(written, func(name string) bool { return !slices.Contains(read, name) })
}

func isMemoHolder(v ir.Value) bool {
	named := namedOf(v.Type())
	return named != nil && isSync(named) && slices.Contains([]string{"Once", "Map", "Pointer", "Value"}, named.Obj().Name())
}

// givesRecipe reports whether a call passes a function that only gives a value, as in r.total.get(r.sum).
func givesRecipe(instr ir.Instruction) bool {
	call, ok := instr.(*ir.Call)
	return ok && slices.ContainsFunc(call.Call.Args, func(arg ir.Value) bool {
		signature, isFunc := arg.Type().Underlying().(*types.Signature)
		return isFunc && signature.Params().Len() == 0 && signature.Results().Len() > 0
	})
}

func (l *lowerer) markMutated(f *flow.Func, names []string) {
	if f.Literal || f.Decl != "init" {
		for _, name := range names {
			l.mutated[name] = true
		}
	}
}

// isGlobal reports whether an address or a container is a package variable, or lies within one.
func isGlobal(v ir.Value) bool {
	switch v := v.(type) {
	case *ir.FieldAddr:
		return isGlobal(v.X)
	case *ir.Load:
		return isGlobal(v.X)
	}
	_, ok := v.(*ir.Global)
	return ok
}
