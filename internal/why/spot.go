package why

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/racevet/racevet/internal/finding"
)

// Spot is the line that the user asks about.
type Spot struct {
	Path string // absolute
	Line int
	// statement holds the lines of the simple statement that the line is part of, as a chain of calls may have several.
	statement lines
}

type lines struct{ from, to int }

// spotText also takes a place as racevet prints it, with a column and a colon.
var spotText = regexp.MustCompile(`^(.+\.go):(\d{1,9})(?::\d+)?:?$`)

// ParseSpot reads FILE:LINE.
func ParseSpot(text string) (Spot, error) {
	match := spotText.FindStringSubmatch(text)
	if match == nil {
		return Spot{}, fmt.Errorf("%q is no FILE:LINE, such as store/tickets.go:27", text)
	}
	line, _ := strconv.Atoi(match[2]) // It has at most nine digits.
	source, err := os.ReadFile(match[1])
	if errors.Is(err, os.ErrNotExist) {
		return Spot{}, fmt.Errorf("there is no file %s; give its path from this folder", match[1])
	}
	if err != nil {
		return Spot{}, err
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, match[1], source, parser.SkipObjectResolution)
	if err != nil {
		return Spot{}, err
	}
	if count := fset.File(file.Package).LineCount(); line < 1 || line > count {
		return Spot{}, fmt.Errorf("%s has no line %d, only %d lines", match[1], line, count)
	}
	path, err := filepath.Abs(match[1])
	return Spot{Path: path, Line: line, statement: statementAt(fset, file, line)}, err
}

func statementAt(fset *token.FileSet, file *ast.File, line int) lines {
	found := lines{line, line}
	ast.Inspect(file, func(node ast.Node) bool {
		if node == nil {
			return false
		}
		span := lines{fset.PositionFor(node.Pos(), false).Line, fset.PositionFor(node.End(), false).Line}
		if !span.hold(line) {
			return false
		}
		switch node.(type) {
		case *ast.AssignStmt, *ast.ExprStmt, *ast.ReturnStmt, *ast.DeclStmt, *ast.GoStmt, *ast.DeferStmt:
			found = span
		case *ast.FuncLit:
			found = lines{line, line}
		}
		return true
	})
	return found
}

func (l lines) hold(line int) bool { return l.from <= line && line <= l.to }

// region is some lines of a file of a package.
type region struct {
	pkgPath, file string
	lines
}

func (r region) holds(pos finding.Pos) bool {
	return pos.Package == r.pkgPath && pos.File == r.file && r.hold(pos.Line)
}
