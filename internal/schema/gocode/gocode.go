// Package gocode finds what a Go package says of its database's schema: DDL in strings, calls of
// an ORM's migrator, TableName methods and naming strategies.
//
// Order matters, since a later step may drop a key. The reader starts at the declarations that nothing in
// the package refers to, and reads every other where it is first referred to. So a list of migrations
// gives the order of the functions in it, and what only a down migration uses is never read. Every branch
// counts as taken, except that a test of the engine limits its branches to that engine.
//
// It also works on a package whose imports were not loaded. Calls are then known by name alone.
package gocode

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/racevet/racevet/internal/schema"
)

// Package is a package's syntax, without its tests. Info needs Types, Defs and Uses.
type Package struct {
	Fset  *token.FileSet
	Files []*ast.File
	Types *types.Package
	Info  *types.Info
}

// Read returns the package's steps in order. Each Path is a base name.
func Read(pkg Package) []schema.File {
	r := &reader{Package: pkg, orms: importedORMs(pkg.Files), bound: map[types.Object]value{}}
	if !slices.ContainsFunc(pkg.Files, r.mentionsSchema) {
		return nil
	}
	r.index()
	for _, d := range r.ordered {
		if !d.referenced || modelMethods[d.name] != nil {
			r.enter(d, nil)
		}
	}
	for _, d := range r.ordered { // Functions that only refer to each other are left.
		if _, isFunc := d.node.(*ast.FuncDecl); isFunc && !d.undoes {
			r.enter(d, nil)
		}
	}
	return r.out
}

type reader struct {
	Package
	orms []schema.ORM
	// decls and ordered hold the package's functions, constants and variables.
	decls   map[types.Object]*decl
	ordered []*decl
	// values holds the value of each variable that is set once, and nil for any other.
	values map[types.Object]ast.Expr
	// bound holds the parameters and loop variables whose values are known here.
	bound map[types.Object]value
	at    place
	out   []schema.File
	// fuel is what is left for working out one value.
	fuel int
}

// A place is what the steps that are found now have in common.
type place struct {
	file, version string
	engines       schema.Engine
	// listed says that the code was reached through a list or a reference, which gives its order.
	listed bool
	// repeats counts the bodies around it that are being read once more, with other values.
	repeats int
}

type decl struct {
	name string
	node ast.Node
	// referenced says that another declaration refers to it, and undoes that a down migration does.
	referenced, undoes bool
	// entered says that it has been read, and productive that this gave a step.
	entered, productive bool
}

// mentionsSchema spares most packages all further work.
func (r *reader) mentionsSchema(file *ast.File) bool {
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.BasicLit:
			if n.Kind == token.STRING && schema.IsDDL(r.constant(n)) {
				return true
			}
		case *ast.FuncDecl:
			if n.Recv != nil && modelMethods[n.Name.Name] != nil {
				return true
			}
		case *ast.SelectorExpr:
			if isSchemaWord(n.Sel.Name) {
				return true
			}
		}
	}
	return false
}

func (r *reader) index() {
	r.decls, r.values = map[types.Object]*decl{}, map[types.Object]ast.Expr{}
	add := func(name *ast.Ident, node ast.Node) {
		d := &decl{name: name.Name, node: node}
		r.decls[r.Info.Defs[name]], r.ordered = d, append(r.ordered, d)
	}
	for _, file := range r.Files {
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				if n.Body != nil {
					add(n.Name, n)
				}
				return false
			case *ast.ValueSpec:
				for i, value := range n.Values {
					add(n.Names[min(i, len(n.Names)-1)], value)
				}
				return false
			}
			return true
		})
		r.indexValues(file)
	}
	delete(r.decls, nil)
	for _, d := range r.ordered {
		r.eachReference(d.node, func(other *decl) { other.referenced = other.referenced || other != d })
	}
}

func (r *reader) eachReference(root ast.Node, visit func(*decl)) {
	for n := range ast.Preorder(root) {
		if name, ok := n.(*ast.Ident); ok && r.decls[r.Info.Uses[name]] != nil {
			visit(r.decls[r.Info.Uses[name]])
		}
	}
}

const (
	// maxRepeats and maxSteps bound the cost of helpers that call helpers, each with several values.
	maxRepeats = 3
	maxSteps   = 50_000
)

// enter reads a declaration, if that has not been done. A helper that gave steps is read again for each call.
func (r *reader) enter(d *decl, call *ast.CallExpr) {
	again := d.productive && call != nil && r.at.repeats < maxRepeats && len(r.out) < maxSteps
	if d.entered && !again {
		return
	}
	if undoesMigration(d.name) {
		r.skip(d.node)
		return
	}
	outer, before := r.at, len(r.out)
	defer func() { r.at, d.productive = outer, d.productive || len(r.out) > before }()
	fn, isFunc := d.node.(*ast.FuncDecl)
	if isFunc && call != nil {
		known, unbind := r.bind(fn, call)
		defer unbind()
		if d.entered && !known {
			return
		}
	}
	if d.entered {
		r.at.repeats++
	}
	d.entered, r.at.listed = true, outer.file != ""
	// A helper's steps belong to the migration that calls it.
	if own := filepath.Base(r.Fset.PositionFor(d.node.Pos(), false).Filename); schema.IsNumbered(own) || !schema.IsNumbered(outer.file) {
		r.at.file = own
	}
	if isFunc && fn.Recv != nil && modelMethods[fn.Name.Name] != nil {
		modelMethods[fn.Name.Name](r, fn)
	}
	r.walk(d.node)
}

// skip leaves out a down migration, and what only it refers to.
func (r *reader) skip(n ast.Node) {
	r.eachReference(n, func(d *decl) {
		if !d.undoes {
			d.undoes = true
			r.skip(d.node)
		}
	})
}

var (
	undoFirst = regexp.MustCompile(`^(?:[Dd]own(?:grade)?|[Rr]ollback|[Rr]evert|[Uu]ndo)(?:$|[^a-z])`)
	undoLast  = regexp.MustCompile(`(?:Down(?:grade)?|Rollback|_down)(?:SQL|Sql|Query|Stmt|Script)?[\d_]*$`)
	doFirst   = regexp.MustCompile(`^(?:[Uu]p|[Cc]reate|[Aa]dd)[^a-z]`)
)

// undoesMigration knows downAddUsers and v3DownSQL, but not upLockDown.
func undoesMigration(name string) bool {
	return undoFirst.MatchString(name) || (undoLast.MatchString(name) && !doFirst.MatchString(name))
}

func (r *reader) emit(text string, call *schema.Call) {
	r.out = append(r.out, schema.File{
		Path: r.at.file, Text: text, Call: call, Order: len(r.out), Version: r.at.version, Engines: r.at.engines,
	})
}

// inMigration reads nodes as part of a migration. Its version may be empty.
func (r *reader) inMigration(version string, read func()) {
	outer := r.at.version
	r.at.version = cmp.Or(outer, version, "0")
	read()
	r.at.version = outer
}
