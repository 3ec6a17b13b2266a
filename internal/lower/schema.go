package lower

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"strings"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
)

var (
	duplicateName = regexp.MustCompile(`(?i)DuplicatedKey|DuplicateKey|UniqueViolation|ER_DUP|IsConstraintError|CONSTRAINT_?UNIQUE`)
	duplicateText = regexp.MustCompile(`(?i)^"?(23505|1062)"?$|duplicate (key|entry)|unique.(constraint|violation)`)
)

// readSchema collects what the source says of the database's keys.
func (l *lowerer) readSchema(files []*ast.File) {
	l.out.DDL = schema.FromEnt(files)
	for _, file := range files {
		if l.out.Ent != nil && ast.IsGenerated(file) {
			continue // its own tests for duplicates say nothing of the program
		}
		name := baseName(l.pass.Fset, file.Pos())
		decl := ""
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				if fn, ok := l.pass.TypesInfo.Defs[n.Name].(*types.Func); ok {
					decl = declName(fn)
				}
				return !undoesMigration(n.Name.Name)
			case *ast.GenDecl:
				l.readEmbeds(n)
			case *ast.KeyValueExpr:
				key, ok := n.Key.(*ast.Ident)
				return !ok || !undoesMigration(key.Name)
			case *ast.SelectorExpr:
				if name := n.Sel.Name; len(name) > 10 && (strings.Contains(name, "Dup") || strings.Contains(name, "Uniq") || strings.Contains(name, "Constr") || name[1] < 'a') && duplicateName.MatchString(name) {
					l.out.ExpectDuplicates = append(l.out.ExpectDuplicates, decl)
				}
			case *ast.BinaryExpr:
				if text := l.spell(n.X); n.Op == token.ADD && schema.IsDDL(text) {
					l.addDDL(name, l.spell(n))
					return false
				}
			case *ast.BasicLit:
				if text := l.spell(n); schema.IsDDL(text) {
					l.addDDL(name, text)
				} else if len(n.Value) < 60 && strings.ContainsAny(n.Value, "2uU") && duplicateText.MatchString(n.Value) {
					l.out.ExpectDuplicates = append(l.out.ExpectDuplicates, decl)
				}
			}
			return true
		})
	}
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

func undoesMigration(name string) bool {
	rest, ok := strings.CutPrefix(strings.ToLower(name[:1])+name[1:], "down")
	return ok && (rest == "" || rest[0] < 'a') || name == "Rollback" && !ok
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
