package lower

import (
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/racevet/racevet/internal/flow"
)

var errorInterface = types.Universe.Lookup("error").Type().Underlying().(*types.Interface)

func typeName(named *types.Named) string {
	if object := named.Obj(); object.Pkg() != nil {
		return object.Pkg().Path() + "." + object.Name()
	}
	return named.Obj().Name()
}

func namedOf(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

func (l *lowerer) typeID(t types.Type) flow.TypeID {
	id, ok := l.typeIDs[t]
	if !ok {
		id = l.describe(types.Unalias(t))
		l.typeIDs[t] = id
	}
	return id
}

func (l *lowerer) describe(t types.Type) flow.TypeID {
	switch t.(type) {
	case *types.Basic, *types.Pointer, *types.Slice, *types.Array, *types.Map, *types.Chan, *types.Struct,
		*types.Signature, *types.Interface, *types.Tuple, *types.Named, *types.TypeParam:
	default:
		return 0 // one of the IR's own types
	}
	if id, ok := l.types.At(t).(flow.TypeID); ok {
		return id
	}
	id, out := flow.TypeID(len(l.out.Types)), new(flow.Type)
	l.types.Set(t, id)
	l.out.Types = append(l.out.Types, out)
	if param, ok := t.(*types.TypeParam); ok {
		out.Kind, out.Len = flow.TypeParam, param.Index()
		return id
	}
	named, _ := t.(*types.Named)
	if named != nil {
		out.Name = typeName(named)
		for arg := range named.TypeArgs().Types() {
			out.ArgIDs = append(out.ArgIDs, l.typeID(arg))
		}
		if named.Obj().Pkg() == l.pass.Pkg {
			l.define(out.Name, named.Origin())
		} else if named.Obj().Pkg() != nil {
			l.foreign[named.Obj().Pkg()] = true
		}
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		out.Kind = basicKind(u)
	case *types.Pointer:
		out.Kind, out.ElemID, out.Failure = flow.Pointer, l.typeID(u.Elem()), isFailure(t)
	case *types.Slice:
		out.Kind, out.ElemID = flow.Slice, l.typeID(u.Elem())
	case *types.Array:
		out.Kind, out.ElemID, out.Len = flow.Array, l.typeID(u.Elem()), int(u.Len())
	case *types.Map:
		out.Kind, out.ElemID = flow.Map, l.typeID(u.Elem())
	case *types.Chan:
		out.Kind, out.ElemID = flow.Chan, l.typeID(u.Elem())
	case *types.Tuple:
		out.Kind, out.ArgIDs = flow.Results, l.tuple(u)
	case *types.Signature:
		if out.Kind = flow.Signature; named == nil {
			out.ArgIDs = l.tuple(u.Params())
		}
	case *types.Struct:
		if out.Kind = flow.Struct; named == nil {
			out.Fields = l.fields(u)
		}
	case *types.Interface:
		out.Kind, out.Failure = flow.Interface, isFailure(t)
		if named == nil && u.NumMethods() > 0 {
			out.Name = types.TypeString(t, nil)
			l.define(out.Name, t)
		}
	}
	return id
}

// isFailure reports whether t is an error, or a project's own pointer to an error record.
func isFailure(t types.Type) bool {
	named := namedOf(t)
	if named == nil {
		return false
	}
	if isError := types.Implements(t, errorInterface); isError || types.IsInterface(t) {
		return isError
	}
	return strings.Contains(named.Obj().Name(), "Error") || strings.HasSuffix(named.Obj().Name(), "Err")
}

func basicKind(t *types.Basic) flow.Kind {
	switch info := t.Info(); {
	case info&types.IsBoolean != 0:
		return flow.Bool
	case info&types.IsString != 0:
		return flow.String
	case info&types.IsNumeric != 0:
		return flow.Number
	}
	return flow.Opaque
}

func (l *lowerer) tuple(t *types.Tuple) []flow.TypeID {
	var ids []flow.TypeID
	for v := range t.Variables() {
		ids = append(ids, l.typeID(v.Type()))
	}
	return ids
}

func (l *lowerer) field(s *types.Struct, i int) flow.Field {
	v := s.Field(i)
	return flow.Field{Name: v.Name(), Tag: s.Tag(i), TypeID: l.typeID(v.Type()), Embedded: v.Embedded()}
}

func (l *lowerer) fields(s *types.Struct) []flow.Field {
	fields := make([]flow.Field, s.NumFields())
	for i := range fields {
		fields[i] = l.field(s, i)
		// A library's embedded record, such as gorm.Model, adds columns, and no other package defines it.
		if named := namedOf(s.Field(i).Type()); named != nil && fields[i].Embedded && hasTags(named) {
			l.define(typeName(named), named.Origin())
		}
	}
	return fields
}

func hasTags(t types.Type) bool {
	s, ok := t.Underlying().(*types.Struct)
	return ok && s.NumFields() > 0 && s.Tag(0) != ""
}

func (l *lowerer) define(name string, t types.Type) {
	if l.declared[name] {
		return
	}
	l.declared[name] = true
	decl := &flow.Decl{Name: name}
	if named, ok := t.(*types.Named); ok && named.Obj().Pkg() == l.pass.Pkg {
		decl.File = baseName(l.pass.Fset, named.Obj().Pos())
	}
	l.out.Decls = append(l.out.Decls, decl)
	if s, ok := t.Underlying().(*types.Struct); ok {
		decl.Fields = l.fields(s)
		for v := range s.Fields() {
			decl.Synced = decl.Synced || isSync(v.Type()) && l.out.Ent == nil // ent's Tx is no shared object
		}
	}
	for _, selection := range typeutil.IntuitiveMethodSet(t, nil) {
		fn, ok := selection.Obj().(*types.Func)
		if !ok || inTest(l.pass.Fset, fn.Pos()) {
			continue
		}
		method := flow.Method{Name: fn.Name(), Signature: signature(fn), TargetID: l.funcOperand(fn, nil, nil)}
		holder, path := t, selection.Index()
		for _, index := range path[:len(path)-1] {
			s := structOf(holder)
			method.Via, holder = append(method.Via, l.field(s, index)), s.Field(index).Type()
		}
		decl.Methods = append(decl.Methods, method)
	}
}

func isSync(t types.Type) bool {
	named := namedOf(t)
	if named == nil || named.Obj().Pkg() == nil {
		return false
	}
	name := named.Obj().Pkg().Name()
	return name == "atomic" || name == "sync" && named.Obj().Name() != "WaitGroup" && named.Obj().Name() != "Pool"
}

func structOf(t types.Type) *types.Struct {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	s, _ := t.Underlying().(*types.Struct)
	return s
}

// signature spells fn's parameter and result types, so that a method can be matched to an interface's.
func signature(fn *types.Func) string {
	if named := namedOf(fn.Origin().Signature().Recv().Type()); named != nil && named.TypeParams().Len() > 0 {
		return ""
	}
	return spellSignature(fn.Signature())
}

// spellSignature is equal for identical signatures, and for few others.
func spellSignature(s *types.Signature) string {
	var text strings.Builder
	for _, tuple := range []*types.Tuple{s.Params(), s.Results()} {
		for v := range tuple.Variables() {
			t := types.Unalias(v.Type())
			if named := namedOf(t); named != nil {
				text.WriteString(named.Obj().Name())
			} else if basic, ok := t.(*types.Basic); ok {
				text.WriteString(types.Typ[basic.Kind()].Name())
			}
			text.WriteByte(',')
		}
		text.WriteByte(';')
	}
	return text.String()
}
