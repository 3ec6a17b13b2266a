package fix

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

type cursor = inspector.Cursor

// A program is all the code that can run in one process with a package, but for libraries and tests.
type program struct {
	fset     *token.FileSet
	info     *types.Info
	packages map[*types.Package]bool
	files    map[*token.File]cursor
	// hasMain is false for a library, whose users can hand it code that is not here.
	hasMain bool

	uses      map[types.Object][]cursor // identifiers, without the one that declares
	declared  map[types.Object]cursor   // the identifier that declares
	literals  map[*types.Var][]ast.Expr // what struct literals put in a field
	methods   map[string][]*types.Func  // by name
	embedded  map[*types.TypeName]bool  // the types that a struct embeds
	values    []cursor                  // function literals, and the names of functions that are not called on the spot
	indirect  []cursor                  // calls through an interface or a function value
	receivers []cursor                  // receives from a channel

	// These remember answers, since each search asks again.
	entered         map[*ast.CallExpr][]cursor
	implementations map[*types.Func][]cursor
	bySignature     typeutil.Map // of []cursor
	generic         map[*types.Signature]bool
	kept            map[*types.TypeName][]cursor
	unbuilt         map[string]bool // the names in the files that build constraints leave out
}

// around lists the packages that import pkg, directly or not, with all that they import, as far as the plan has them.
func (p *Plan) around(pkg *analysis.Pass) []string {
	members := map[string]bool{}
	for _, other := range p.packages {
		beneath := map[string]bool{}
		if p.addWithImports(other.Pkg.Path(), beneath); beneath[pkg.Pkg.Path()] {
			maps.Copy(members, beneath)
		}
	}
	return slices.Sorted(maps.Keys(members))
}

// seesAllAround reports whether the plan has every package, but for libraries, of every program that holds pkg.
func (p *Plan) seesAllAround(pkg *analysis.Pass) bool {
	members, roots := p.around(pkg), p.project.Roots(pkg.Pkg.Path())
	isMember := func(path string) bool { return slices.Contains(members, path) }
	if !all(roots, isMember) || (len(roots) == 0 && !p.project.IsRoot(pkg.Pkg.Path())) {
		return false
	}
	return all(members, func(path string) bool {
		return all(p.packages[path].Pkg.Imports(), func(imported *types.Package) bool {
			return isMember(imported.Path()) || p.project.Borrows(imported.Path()) || p.project.Dir(imported.Path()) == ""
		})
	})
}

func (p *Plan) programAround(pkg *analysis.Pass) *program {
	paths := p.around(pkg)
	key := strings.Join(paths, " ")
	if p.programs[key] == nil {
		var packages []*analysis.Pass
		for _, path := range paths {
			packages = append(packages, p.packages[path])
		}
		p.programs[key] = newProgram(packages)
	}
	return p.programs[key]
}

func (p *Plan) addWithImports(path string, set map[string]bool) {
	if pkg := p.packages[path]; pkg != nil && !set[path] {
		set[path] = true
		for _, imported := range pkg.Pkg.Imports() {
			p.addWithImports(imported.Path(), set)
		}
	}
}

func newProgram(packages []*analysis.Pass) *program {
	p := &program{
		fset: packages[0].Fset, info: joinInfo(packages), packages: map[*types.Package]bool{}, files: map[*token.File]cursor{},
		uses: map[types.Object][]cursor{}, declared: map[types.Object]cursor{},
		literals: map[*types.Var][]ast.Expr{}, methods: map[string][]*types.Func{}, embedded: map[*types.TypeName]bool{},
		entered: map[*ast.CallExpr][]cursor{}, implementations: map[*types.Func][]cursor{}, generic: map[*types.Signature]bool{},
	}
	var files []*ast.File
	for _, pkg := range packages {
		p.packages[pkg.Pkg], p.hasMain = true, p.hasMain || pkg.Pkg.Name() == "main"
		for _, file := range pkg.Files {
			if !isTestFile(p.fset.File(file.FileStart).Name()) {
				files = append(files, file)
			}
		}
	}
	for file := range inspector.New(files).Root().Children() {
		p.files[p.fset.File(file.Node().Pos())] = file
		for c := range file.Preorder() {
			p.index(c)
		}
	}
	return p
}

func isTestFile(name string) bool { return strings.HasSuffix(name, "_test.go") }

func joinInfo(packages []*analysis.Pass) *types.Info {
	if len(packages) == 1 {
		return packages[0].TypesInfo
	}
	all := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	for _, pkg := range packages {
		maps.Copy(all.Types, pkg.TypesInfo.Types)
		maps.Copy(all.Defs, pkg.TypesInfo.Defs)
		maps.Copy(all.Uses, pkg.TypesInfo.Uses)
		maps.Copy(all.Implicits, pkg.TypesInfo.Implicits)
		maps.Copy(all.Selections, pkg.TypesInfo.Selections)
	}
	return all
}

func (p *program) index(c cursor) {
	switch n := c.Node().(type) {
	case *ast.Ident:
		object := p.object(n)
		fn, isFunc := object.(*types.Func)
		if p.info.Defs[n] != nil {
			if p.declared[object] = c; isFunc && is[*ast.FuncDecl](c.Parent().Node()) && fn.Signature().Recv() != nil {
				p.methods[fn.Name()] = append(p.methods[fn.Name()], fn)
			}
		} else if object != nil {
			if p.uses[object] = append(p.uses[object], c); isFunc && !isCalled(c) {
				p.values = append(p.values, c)
			}
		}
	case *ast.Field:
		if n.Names == nil && is[*ast.StructType](c.Parent().Parent().Node()) {
			p.embedded[typeName(p.info.TypeOf(n.Type))] = true
		}
	case *ast.FuncLit:
		if !isCalled(c) {
			p.values = append(p.values, c)
		}
	case *ast.CallExpr:
		if p.isIndirect(n) {
			p.indirect = append(p.indirect, c)
		}
	case *ast.CompositeLit:
		for field, value := range p.fieldsOf(n) {
			p.literals[field] = append(p.literals[field], value)
		}
	}
	if p.receivesFrom(c.Node()) != nil {
		p.receivers = append(p.receivers, c)
	}
}

// fieldsOf maps the fields that a struct literal sets to their values.
func (p *program) fieldsOf(literal *ast.CompositeLit) map[*types.Var]ast.Expr {
	record := structOf(p.info.TypeOf(literal))
	if record == nil {
		return nil
	}
	fields := map[*types.Var]ast.Expr{}
	for i, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			fields[p.variable(pair.Key)] = pair.Value
		} else {
			fields[record.Field(i).Origin()] = element
		}
	}
	return fields
}

// receivesFrom returns the channel's type if n is a receive, or a range over a channel.
func (p *program) receivesFrom(n ast.Node) *types.Chan {
	if loop, ok := n.(*ast.RangeStmt); ok {
		return under[*types.Chan](p.info.TypeOf(loop.X))
	}
	if isReceive(n) {
		return under[*types.Chan](p.info.TypeOf(n.(*ast.UnaryExpr).X))
	}
	return nil
}

// at returns the cursor of a node of the program.
func (p *program) at(n ast.Node) cursor {
	c, _ := p.files[p.fset.File(n.Pos())].FindNode(n)
	return c
}

// object returns what an identifier or selector names. Of a generic declaration, that is the one in the source.
func (p *program) object(n ast.Node) types.Object {
	switch n := n.(type) {
	case *ast.ParenExpr:
		return p.object(n.X)
	case *ast.SelectorExpr:
		return p.object(n.Sel)
	case *ast.Ident:
		switch object := p.info.ObjectOf(n).(type) {
		case *types.Var:
			return object.Origin()
		case *types.Func:
			return object.Origin()
		default:
			return object
		}
	}
	return nil
}

// variable returns the variable or field that n names, or nil.
func (p *program) variable(n ast.Node) *types.Var {
	v, _ := p.object(n).(*types.Var)
	return v
}

// isUsedUnbuilt reports whether a name occurs in a file for another system or build tag, whose code has no types here.
func (p *program) isUsedUnbuilt(name string) bool {
	if p.unbuilt == nil {
		p.unbuilt = map[string]bool{}
		for _, path := range p.unbuiltFiles() {
			file, _ := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution) // What parses will do.
			if file == nil {
				continue
			}
			for n := range ast.Preorder(file) {
				p.unbuilt[nameOf(n)] = true
			}
		}
	}
	return p.unbuilt[name]
}

func (p *program) unbuiltFiles() []string {
	built, folders := map[string]bool{}, map[string]bool{}
	for tokens, file := range p.files {
		// Only its //line directive ties cgo's output to the source.
		for _, path := range []string{tokens.Name(), p.fset.Position(file.Node().Pos()).Filename} {
			built[path], folders[filepath.Dir(path)] = true, true
		}
	}
	var paths []string
	for folder := range folders {
		entries, _ := os.ReadDir(folder) // A //line directive may name a folder that is not there.
		for _, entry := range entries {
			if path := filepath.Join(folder, entry.Name()); filepath.Ext(path) == ".go" && !built[path] && !isTestFile(path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}
