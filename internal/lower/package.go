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
	isOwn    func(pkgPath string) bool
	out      *flow.Package
	strings  map[string]int32
	files    map[string]int32
	places   map[flow.Place]flow.PlaceID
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
		pass: pass, isOwn: proj.IsOwn,
		out: &flow.Package{
			Path: pass.Pkg.Path(), Name: pass.Pkg.Name(), Borrowed: proj.Borrows(pass.Pkg.Path()),
			Strings: []string{""}, Types: []*flow.Type{{}},
			Layout: &flow.Layout{Files: []string{""}, Places: []flow.Place{{}}, Notes: notes},
		},
		strings:  map[string]int32{"": 0},
		files:    map[string]int32{"": 0},
		places:   map[flow.Place]flow.PlaceID{{}: 0},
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
	l.renameForks()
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
	f := &flow.Func{Symbol: symbol, Decl: decl, File: baseName(l.pass.Fset, pos)}
	f.Place = l.placeID(f.File, pos)
	l.out.Funcs = append(l.out.Funcs, f)
	return f
}

func (l *lowerer) lowerWithLiterals(fn *ir.Function) {
	top := outermost(fn)
	decl := "init"
	if object, ok := top.Object().(*types.Func); ok {
		decl = declName(object)
	}
	pos := fn.Pos()
	if syntax, ok := fn.Syntax().(*ast.FuncDecl); ok {
		pos = syntax.Name.Pos()
	}
	f := l.declare(funcSymbol(fn), decl, pos)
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

func (l *lowerer) stringID(s string) int32 { return indexOf(s, &l.out.Strings, l.strings) }

func (l *lowerer) placeID(file string, pos token.Pos) flow.PlaceID {
	if !pos.IsValid() {
		return 0
	}
	at := l.pass.Fset.PositionFor(pos, false)
	place := flow.Place{File: indexOf(file, &l.out.Files, l.files), Line: int32(at.Line), Col: int32(at.Column)}
	return indexOf(place, &l.out.Places, l.places)
}

// indexOf gives the index of an item in a table, to which it adds the item if need be.
func indexOf[T comparable, ID ~int32](item T, table *[]T, known map[T]ID) ID {
	id, ok := known[item]
	if !ok {
		id = ID(len(*table))
		known[item], *table = id, append(*table, item)
	}
	return id
}
