package rule

import (
	"go/parser"
	"go/token"
	"strings"
)

// docText returns the package comment of a doc.go, without its opening "Package NAME", so that it starts with
// what the rule reports. Text that is no Go file is taken as it is.
func docText(name, source string) string {
	file, err := parser.ParseFile(token.NewFileSet(), "doc.go", source, parser.PackageClauseOnly|parser.ParseComments)
	if err != nil {
		return source
	}
	return strings.TrimPrefix(file.Doc.Text(), "Package "+name+" ")
}
