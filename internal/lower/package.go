package lower

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
	"honnef.co/go/tools/go/ir"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/project"
	"github.com/racevet/racevet/internal/suppress"
)

// lowerer fills one flow.Package.
type lowerer struct {
	pass     *analysis.Pass
	out      *flow.Package
	strings  map[string]int32
	types    typeutil.Map // to flow.TypeID
	typeIDs  map[types.Type]flow.TypeID
	operands map[operandKey]flow.OperandID
	declared map[string]bool
	mutated  map[string]bool
	enums    map[*types.Named]map[string]string
	// foreign holds the other packages whose types it uses.
	foreign map[*types.Package]bool
}

func lowerPackage(pass *analysis.Pass, proj *project.Project, notes *suppress.Notes) *flow.Package {
	l := &lowerer{
		pass: pass,
		out: &flow.Package{
			Path: pass.Pkg.Path(), Name: pass.Pkg.Name(), Notes: notes, Borrowed: proj.Borrows(pass.Pkg.Path()),
			Strings: []string{""}, Types: []*flow.Type{{}},
		},
		strings:  map[string]int32{"": 0},
		typeIDs:  map[types.Type]flow.TypeID{},
		operands: map[operandKey]flow.OperandID{},
		declared: map[string]bool{},
		mutated:  map[string]bool{},
		enums:    map[*types.Named]map[string]string{},
		foreign:  map[*types.Package]bool{},
	}
	l.out.Ent = readEnt(pass)
	b := newBuilder(pass)
	l.lowerFuncs(b)
	l.readImports(b.files)
	l.readSchema(b.files)
	l.readMongoIndexes(b.files)
	scope := pass.Pkg.Scope()
	for _, name := range scope.Names() {
		if named, ok := scope.Lookup(name).(*types.TypeName); ok && !inTest(pass.Fset, named.Pos()) {
			l.typeID(named.Type())
		}
	}
	l.renameForks(proj.IsOwn)
	l.out.Mutated = slices.Sorted(maps.Keys(l.mutated))
	return l.out
}

func (l *lowerer) lowerFuncs(b *builder) {
	pkg, err := b.build()
	for _, decl := range b.funcDecls() {
		reason := b.skipped[decl]
		if err != nil {
			reason = cmp.Or(reason, err.Error())
		}
		if fn, ok := l.pass.TypesInfo.Defs[decl.Name].(*types.Func); ok && reason != "" {
			f := l.declare(symbolOf(fn), declName(fn), decl.Name.Pos())
			f.Skipped = reason
		}
	}
	if err != nil {
		return
	}
	for _, fn := range pkg.Functions {
		if len(fn.Blocks) > 0 && fn.Name() != "_" {
			l.lowerWithLiterals(fn)
		}
	}
}

func (l *lowerer) declare(symbol, decl string, pos token.Pos) *flow.Func {
	at := l.pass.Fset.PositionFor(pos, false)
	f := &flow.Func{Symbol: symbol, Decl: decl, File: baseName(l.pass.Fset, pos), Line: int32(at.Line), Col: int32(at.Column)}
	l.out.Funcs = append(l.out.Funcs, f)
	return f
}

func (l *lowerer) lowerWithLiterals(fn *ir.Function) {
	top := outermost(fn)
	decl := "init"
	if object, ok := top.Object().(*types.Func); ok {
		decl = declName(object)
	}
	f := l.declare(funcSymbol(fn), decl, fn.Pos())
	if syntax, ok := fn.Syntax().(*ast.FuncDecl); ok {
		f.Col = int32(l.pass.Fset.PositionFor(syntax.Name.Pos(), false).Column)
	}
	func() {
		defer func() {
			if cause := recover(); cause != nil {
				f.Code, f.Size, f.Skipped = nil, 0, fmt.Sprintf("lowering it failed: %v", cause)
			}
		}()
		l.lowerFunc(fn, f)
	}()
	for _, literal := range fn.AnonFuncs {
		l.lowerWithLiterals(literal)
	}
}

func outermost(fn *ir.Function) *ir.Function {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	return fn
}

func (l *lowerer) readImports(files []*ast.File) {
	for _, file := range files {
		for _, spec := range file.Imports {
			if path, err := strconv.Unquote(spec.Path.Value); err == nil {
				l.out.Imports = append(l.out.Imports, path)
			}
		}
	}
	slices.Sort(l.out.Imports)
	l.out.Imports = slices.Compact(l.out.Imports)
}

func (l *lowerer) stringID(s string) int32 {
	id, ok := l.strings[s]
	if !ok {
		id = int32(len(l.out.Strings))
		l.strings[s], l.out.Strings = id, append(l.out.Strings, s)
	}
	return id
}
