package gocode

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"strconv"
	"strings"

	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
)

// A value is what is known of an expression: a text with Holes, a model, or a list that is written out.
type value struct {
	text  string
	model *model
	items []value
}

// A model is a struct type. Its definition is nil if its package was not loaded.
type model struct {
	symbol string
	named  *types.Named
}

var unknown = value{text: sqltext.Hole}

func (v value) isKnown() bool { return v.text != sqltext.Hole || v.model != nil || v.items != nil }

// indexValues notes the value of each variable that is set once.
func (r *reader) indexValues(file *ast.File) {
	set := func(target, value ast.Expr) {
		name, _ := target.(*ast.Ident)
		if object := r.Info.Uses[name]; object != nil {
			r.values[object] = nil
		} else if _, changed := r.values[r.Info.Defs[name]]; !changed && r.Info.Defs[name] != nil {
			r.values[r.Info.Defs[name]] = value
		}
	}
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.ValueSpec:
			for i, name := range n.Names {
				set(name, valueAt(n.Values, i, len(n.Names)))
			}
		case *ast.AssignStmt:
			for i, target := range n.Lhs {
				set(target, valueAt(n.Rhs, i, len(n.Lhs)))
			}
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				set(n.X, nil)
			}
		}
	}
}

func valueAt(values []ast.Expr, i, targets int) ast.Expr {
	if len(values) != targets {
		return nil
	}
	return values[i]
}

// constant returns the value of a constant string, or "".
func (r *reader) constant(e ast.Expr) string {
	if v := r.Info.Types[e].Value; v != nil && v.Kind() == constant.String {
		return constant.StringVal(v)
	}
	return ""
}

func (r *reader) isTrue(e ast.Expr) bool {
	v := r.Info.Types[e].Value
	return v != nil && v.Kind() == constant.Bool && constant.BoolVal(v)
}

func (r *reader) text(e ast.Expr) string { return r.eval(e).text }

func (r *reader) texts(list []ast.Expr) []string {
	var texts []string
	for _, e := range list {
		texts = append(texts, r.text(e))
	}
	return texts
}

// maxFuel bounds the work on one value, whose variables may refer to each other.
const maxFuel = 2000

func (r *reader) eval(e ast.Expr) value {
	r.fuel = maxFuel
	return r.valueOf(e)
}

func (r *reader) valueOf(e ast.Expr) value {
	if r.fuel--; e == nil || r.fuel < 0 {
		return unknown
	}
	if v := r.Info.Types[e].Value; v != nil && v.Kind() == constant.String {
		return value{text: constant.StringVal(v)}
	}
	if model := r.modelOf(e); model != nil {
		return value{text: sqltext.Hole, model: model}
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return r.variable(r.Info.Uses[e])
	case *ast.BinaryExpr:
		if e.Op == token.ADD {
			return bounded(r.valueOf(e.X).text + r.valueOf(e.Y).text)
		}
	case *ast.CompositeLit:
		if _, isList := e.Type.(*ast.ArrayType); isList {
			return value{text: sqltext.Hole, items: r.valuesOf(e.Elts)}
		}
	case *ast.CallExpr:
		return r.result(e)
	}
	return unknown
}

func bounded(text string) value {
	if len(text) > sqltext.MaxSize {
		return unknown
	}
	return value{text: text}
}

func (r *reader) valuesOf(list []ast.Expr) []value {
	values := make([]value, len(list))
	for i, e := range list {
		values[i] = r.valueOf(e)
	}
	return values
}

func (r *reader) variable(object types.Object) value {
	if v, ok := r.bound[object]; ok {
		return v
	}
	v := r.valueOf(r.values[object])
	if v.text == "" || (r.decls[object] != nil && object.Exported() && v.model == nil && v.items == nil) {
		return unknown // Another package may set it.
	}
	return v
}

// result works out a call of Sprintf, or of a function of the package that returns one value.
func (r *reader) result(call *ast.CallExpr) value {
	if calledName(call) == "Sprintf" && len(call.Args) > 0 {
		args := r.valuesOf(call.Args)
		return bounded(format(args[0].text, args[1:]))
	}
	d := r.callee(call)
	if d == nil {
		return unknown
	}
	fn := d.node.(*ast.FuncDecl)
	_, unbind := r.bindValues(fn, r.valuesOf(call.Args))
	defer unbind()
	return r.valueOf(onlyResult(fn.Body))
}

// onlyResult returns what a body returns, if it has just one return of one value.
func onlyResult(body *ast.BlockStmt) ast.Expr {
	var results []ast.Expr
	for n := range ast.Preorder(body) {
		if statement, ok := n.(*ast.ReturnStmt); ok {
			results = append(results, statement.Results...)
		}
	}
	if len(results) != 1 {
		return nil
	}
	return results[0]
}

// bind gives a function's parameters the values of a call, and reports whether any is known.
func (r *reader) bind(fn *ast.FuncDecl, call *ast.CallExpr) (known bool, unbind func()) {
	return r.bindValues(fn, r.arguments(call))
}

// arguments spreads a list that is passed with "...".
func (r *reader) arguments(call *ast.CallExpr) []value {
	r.fuel = maxFuel
	args := r.valuesOf(call.Args)
	if last := len(args) - 1; call.Ellipsis.IsValid() && args[last].items != nil {
		return append(args[:last], args[last].items...)
	}
	return args
}

func (r *reader) bindValues(fn *ast.FuncDecl, args []value) (known bool, unbind func()) {
	outer := r.bound
	r.bound = map[types.Object]value{}
	for _, param := range fn.Type.Params.List {
		for _, name := range param.Names {
			if len(args) == 0 {
				break
			}
			v := args[0]
			if _, variadic := param.Type.(*ast.Ellipsis); variadic {
				v = value{text: sqltext.Hole, items: args}
			}
			r.bound[r.Info.Defs[name]], args, known = v, args[1:], known || args[0].isKnown()
		}
	}
	maps.DeleteFunc(r.bound, func(object types.Object, _ value) bool {
		_, reassigned := r.values[object]
		return reassigned || object == nil
	})
	return known, func() { r.bound = outer }
}

var verb = regexp.MustCompile(`%(?:\[(\d+)\])?[sdvq]`)

// format fills in Sprintf's verbs, with a Hole where the argument is not known.
func format(pattern string, args []value) string {
	next := 0
	return verb.ReplaceAllStringFunc(pattern, func(match string) string {
		if position, err := strconv.Atoi(verb.FindStringSubmatch(match)[1]); err == nil {
			next = max(position-1, 0)
		}
		text := sqltext.Hole
		if next < len(args) {
			text = args[next].text
		}
		if next++; strings.HasSuffix(match, "q") {
			return sqltext.Quote(text)
		}
		return text
	})
}

// modelOf returns the struct type of a value or of what it points to, or nil.
func (r *reader) modelOf(e ast.Expr) *model {
	if found := structOf(r.Info.TypeOf(e)); found != nil {
		return found
	}
	// Without imports, only the spelling tells a type of another package: &m.T{}, new(m.T) or (*m.T)(nil).
	var spelled ast.Expr
	switch e := e.(type) {
	case *ast.UnaryExpr:
		return r.modelOf(e.X)
	case *ast.CompositeLit:
		spelled = e.Type
	case *ast.CallExpr:
		if pointer, ok := ast.Unparen(e.Fun).(*ast.StarExpr); ok {
			spelled = pointer.X
		} else if calledName(e) == "new" && len(e.Args) == 1 {
			spelled = e.Args[0]
		}
	}
	if selector, ok := spelled.(*ast.SelectorExpr); ok {
		qualifier, _ := selector.X.(*ast.Ident)
		if pkg, ok := r.Info.Uses[qualifier].(*types.PkgName); ok {
			return &model{symbol: pkg.Imported().Path() + "." + selector.Sel.Name}
		}
	}
	return nil
}

func structOf(t types.Type) *model {
	named, ok := types.Unalias(pointee(t)).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return nil
	}
	if _, isStruct := named.Underlying().(*types.Struct); !isStruct {
		return nil
	}
	return &model{named.Obj().Pkg().Path() + "." + named.Obj().Name(), named}
}

// describe gives the fields only of the package's own types, which may be local to a migration.
func (m *model) describe(own *types.Package) schema.Struct {
	s := schema.Struct{Symbol: m.symbol}
	if m.named != nil && m.named.Obj().Pkg() == own {
		s.Fields = fields(m.named.Underlying().(*types.Struct), 0)
	}
	return s
}

func pointee(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// maxEmbedding bounds how far struct fields are followed, as they may form a cycle.
const maxEmbedding = 2

func fields(s *types.Struct, depth int) []schema.Field {
	described := make([]schema.Field, s.NumFields())
	for i := range described {
		v := s.Field(i)
		described[i] = schema.Field{Name: v.Name(), Tag: s.Tag(i), Type: types.TypeString(v.Type(), nil), Anonymous: v.Embedded()}
		if inner, ok := pointee(v.Type()).Underlying().(*types.Struct); ok && depth < maxEmbedding {
			described[i].Embedded = fields(inner, depth+1)
		}
	}
	return described
}
