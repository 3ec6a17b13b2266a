package invariance

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/jinzhu/inflection"
	"golang.org/x/tools/go/analysis"
)

// A vocabulary holds the words of which one fixture makes the names of its fields, structs, tables, columns and keys.
//
// Each word is replaced by a meaningless one wherever it stands, and keeps its case and its number. So the names that
// an ORM derives from each other still match: the field GuestID of Seat, and the column guest_id of seats.
type vocabulary map[string]bool

// reserved words mean something to a database, an ORM or a library.
var reserved = strings.Fields(`
	created updated deleted version xmin table column primary unique index key check where default null not
	count max min sum lower now true false lock set get del call redis return local then end nil`)

var (
	// word also matches what must be passed over: a verb of fmt, an escape, and a tag's key.
	word        = regexp.MustCompile(`[%\\].|\w+:"|[A-Z]?[a-z]+`)
	statement   = regexp.MustCompile(`\b(SELECT|INSERT|UPDATE|DELETE|CREATE) `)
	sqlFunction = regexp.MustCompile(`\w+\(`)
	keyPattern  = regexp.MustCompile(`^"[a-z]+:[\w:%]*"$`)
)

// fixtureOf cuts a slash-separated path beneath testdata down to its rule and its case.
func fixtureOf(path string) string {
	parts := strings.Split(strings.TrimPrefix(path, "racevet.test/fixtures/"), "/")
	return strings.Join(parts[:min(2, len(parts))], "/")
}

func vocabularies(passes []*analysis.Pass) map[string]vocabulary {
	all := map[string]vocabulary{}
	for _, pass := range passes {
		fixture := fixtureOf(pass.Pkg.Path())
		if all[fixture] == nil {
			all[fixture] = vocabulary{}
		}
		for _, object := range pass.TypesInfo.Defs {
			if namesData(object, fixture) {
				all[fixture].add(object.Name())
			}
		}
		for _, file := range pass.Files {
			for _, literal := range stringsOf(file) {
				if statement.MatchString(literal.Value) || keyPattern.MatchString(literal.Value) {
					all[fixture].add(sqlFunction.ReplaceAllString(literal.Value, " "))
				}
			}
		}
	}
	return all
}

// namesData reports whether an object is a field or a struct type of a fixture's own.
func namesData(object types.Object, fixture string) bool {
	if object == nil || object.Pkg() == nil || fixtureOf(object.Pkg().Path()) != fixture {
		return false
	}
	switch object := object.(type) {
	case *types.TypeName:
		_, isStruct := object.Type().Underlying().(*types.Struct)
		return isStruct
	case *types.Var:
		t := object.Type()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if named, ok := t.(interface{ Obj() *types.TypeName }); ok && object.Embedded() {
			return namesData(named.Obj(), fixture)
		}
		return object.IsField()
	}
	return false
}

// stringsOf lists a file's string literals, but for its import paths.
func stringsOf(file *ast.File) (literals []*ast.BasicLit) {
	ast.Inspect(file, func(node ast.Node) bool {
		if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			literals = append(literals, literal)
		}
		_, isImport := node.(*ast.ImportSpec)
		return !isImport
	})
	return literals
}

func stem(w string) string { return inflection.Singular(strings.ToLower(w)) }

func (v vocabulary) add(text string) {
	for _, w := range word.FindAllString(text, -1) {
		if len(w) > 2 && token.IsIdentifier(w) && !slices.Contains(reserved, stem(w)) {
			v[stem(w)] = true
		}
	}
}

func (v vocabulary) translate(text string) string {
	return word.ReplaceAllStringFunc(text, func(w string) string {
		if !v[stem(w)] {
			return w
		}
		toLetter := func(digit rune) rune { return digit - '0' + 'a' }
		middle := strings.Map(toLetter, fmt.Sprint(hash(fmt.Sprint(*seed, stem(w)))))
		if stem(w) != strings.ToLower(w) {
			middle += "ks"
		} else {
			middle += "k" // an ending whose plural is regular
		}
		if token.IsExported(w) {
			return "Q" + middle
		}
		return "q" + middle
	})
}

// renameData gives fields, structs, tables, columns and keys meaningless names.
func (e *editor) renameData(v vocabulary) {
	for _, literal := range stringsOf(e.file) {
		e.replace(literal.Pos(), literal.End(), v.translate(literal.Value))
	}
	for node := range ast.Preorder(e.file) {
		if id, ok := node.(*ast.Ident); ok && namesData(e.pass.TypesInfo.ObjectOf(id), fixtureOf(e.pass.Pkg.Path())) {
			e.replace(id.Pos(), id.End(), v.translate(id.Name))
		}
	}
}
