package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"slices"
	"strings"
)

// editFunction adds a statement to a function in the middle of the module's dependency order.
func (l *lab) editFunction() error {
	const ownFiles = `{{if not .DepOnly}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`
	out, err := goOutput(l.path("module"), "list", "-deps", "-f", ownFiles, "./...")
	if err != nil {
		return err
	}
	files := strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' })
	l.round++
	for _, path := range slices.Concat(files[len(files)/2:], files) {
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, source, parser.ParseComments)
		if err != nil {
			return err
		}
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && !ast.IsGenerated(file) {
				statement := fmt.Appendf(nil, "\n\tprintln(\"%d %d\");", l.started, l.round)
				return os.WriteFile(path, slices.Insert(source, int(fn.Body.Lbrace-file.FileStart)+1, statement...), 0o600)
			}
		}
	}
	return errors.New("the module has no function to edit")
}
