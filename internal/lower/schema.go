package lower

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/schema/gocode"
	"github.com/racevet/racevet/internal/sqltext"
)

var (
	duplicateName = regexp.MustCompile(`(?i)DuplicatedKey|DuplicateKey|UniqueViolation|ER_DUP|IsConstraintError|CONSTRAINT_?UNIQUE`)
	duplicateText = regexp.MustCompile(`(?i)^"?(23505|1062)"?$|duplicate (key|entry)|unique.(constraint|violation)`)
)

// readSchema collects what the source says of the database's keys.
func (l *lowerer) readSchema(files []*ast.File) {
	l.out.DDL = schema.FromEnt(files)
	if l.out.Ent != nil { // Its own tests for duplicates say nothing of the program.
		files = slices.DeleteFunc(slices.Clone(files), ast.IsGenerated)
	}
	l.out.DDL = append(l.out.DDL, gocode.Read(gocode.Package{Fset: l.pass.Fset, Files: files, Types: l.pass.Pkg, Info: l.pass.TypesInfo})...)
	for _, file := range files {
		decl := ""
		for n := range ast.Preorder(file) {
			switch n := n.(type) {
			case *ast.FuncDecl:
				if fn, ok := l.pass.TypesInfo.Defs[n.Name].(*types.Func); ok {
					decl = declName(fn)
				}
			case *ast.GenDecl:
				l.readEmbeds(n)
			}
			if namesDuplicate(n) {
				l.out.ExpectDuplicates = append(l.out.ExpectDuplicates, decl)
			}
		}
	}
}

// namesDuplicate reports whether a node is the name, code or text of a duplicate-key error.
// The tests of length and letters spare most nodes the regular expressions.
func namesDuplicate(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.SelectorExpr:
		return len(n.Sel.Name) > 10 && duplicateHint(n.Sel.Name) && duplicateName.MatchString(n.Sel.Name)
	case *ast.BasicLit:
		return len(n.Value) < 60 && strings.ContainsAny(n.Value, "2uU") && duplicateText.MatchString(n.Value)
	}
	return false
}

func duplicateHint(name string) bool {
	return strings.Contains(name, "Dup") || strings.Contains(name, "Uniq") || strings.Contains(name, "Constr") || name[1] < 'a'
}

func (l *lowerer) readEmbeds(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		variable, ok := spec.(*ast.ValueSpec)
		if doc := decl.Doc; ok && cmp.Or(variable.Doc, doc) != nil {
			for _, comment := range cmp.Or(variable.Doc, doc).List {
				if file, ok := strings.CutPrefix(comment.Text, "//go:embed "); ok && strings.Contains(strings.ToLower(file), ".sql") {
					l.out.Embeds = append(l.out.Embeds, flow.Embed{Variable: variable.Names[0].Name, File: strings.Trim(file, "\"` \t\r")})
				}
			}
		}
	}
}

func (l *lowerer) addDDL(file, text string) {
	l.out.DDL = append(l.out.DDL, schema.File{Path: file, Text: text, Order: len(l.out.DDL)})
}

// spell gives the text of a string expression, with holes for what is not constant.
func (l *lowerer) spell(e ast.Expr) string {
	if value := l.pass.TypesInfo.Types[e].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	if sum, ok := e.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		return l.spell(sum.X) + l.spell(sum.Y)
	}
	return sqltext.Hole
}
