package fix

import (
	"bytes"
	"go/ast"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/finding"
)

// A source is one file of a program, with its text.
type source struct {
	*program
	pkg    *analysis.Pass
	src    []byte
	file   *ast.File
	tokens *token.File
	root   cursor
}

// openSource returns nil for a generated file, cgo's output among them, and for one that has changed since it was parsed.
func openSource(p *program, pkg *analysis.Pass, name string) *source {
	for _, file := range pkg.Files {
		tokens := p.fset.File(file.FileStart)
		root, ok := p.files[tokens]
		if !ok || filepath.Base(tokens.Name()) != name || ast.IsGenerated(file) {
			continue
		}
		if src, err := os.ReadFile(tokens.Name()); err == nil && len(src) == tokens.Size() {
			return &source{program: p, pkg: pkg, src: src, file: file, tokens: tokens, root: root}
		}
	}
	return nil
}

func (s *source) position(pos token.Pos) token.Position { return s.tokens.PositionFor(pos, false) }

// find returns the node at a position that wanted accepts. A line with one such node needs no column.
func (s *source) find(at finding.Pos, wanted func(ast.Node) bool) (cursor, bool) {
	var onLine, atColumn []cursor
	for c := range s.root.Preorder() {
		n := c.Node()
		if !wanted(n) {
			continue
		}
		start, end := s.position(n.Pos()), s.position(n.End())
		if at.Line < start.Line || at.Line > end.Line {
			continue
		}
		onLine = append(onLine, c)
		if (at.Line > start.Line || at.Col >= start.Column) && (at.Line < end.Line || at.Col < end.Column) {
			atColumn = append(atColumn, c)
		}
	}
	switch {
	case len(atColumn) > 0:
		return atColumn[len(atColumn)-1], true
	case len(onLine) == 1:
		return onLine[0], true
	}
	return cursor{}, false
}

// findCall returns the method call at a position whose name wanted accepts.
// The position may be that of a later call of the same chain.
func (s *source) findCall(at finding.Pos, wanted func(method string) bool) (cursor, *ast.CallExpr, bool) {
	c, ok := s.find(at, func(n ast.Node) bool {
		call, isCall := n.(*ast.CallExpr)
		return isCall && wanted(methodName(call))
	})
	if !ok {
		return c, nil, false
	}
	return c, c.Node().(*ast.CallExpr), true
}

func sameFile(a, b finding.Pos) bool { return a.Package == b.Package && a.File == b.File }

func (s *source) text(n ast.Node) string {
	return string(s.src[s.tokens.Offset(n.Pos()):s.tokens.Offset(n.End())])
}

func (s *source) replace(n ast.Node, text string) finding.Edit {
	return s.splice(n.Pos(), n.End(), text)
}

func (s *source) insert(at token.Pos, text string) finding.Edit { return s.splice(at, at, text) }

func (s *source) splice(start, end token.Pos, text string) finding.Edit {
	return finding.Edit{Start: s.tokens.Offset(start), End: s.tokens.Offset(end), Text: text}
}

// hasComment reports whether a comment lies inside n, and would be lost with it.
func (s *source) hasComment(n ast.Node) bool {
	return slices.ContainsFunc(s.file.Comments, func(c *ast.CommentGroup) bool { return within(c, n) })
}

// A line is the whole lines that a statement occupies.
type line struct {
	start, end int // end is past the line break
	indent     string
	lineBreak  string
}

// lineOf fails if the statement shares its lines with anything but a trailing // comment.
func (s *source) lineOf(stmt ast.Node) (line, bool) {
	from, to := s.tokens.Offset(stmt.Pos()), s.tokens.Offset(stmt.End())
	start := bytes.LastIndexByte(s.src[:from], '\n') + 1
	rest, _, broken := bytes.Cut(s.src[to:], []byte("\n"))
	l := line{start: start, end: to + len(rest) + 1, indent: string(s.src[start:from]), lineBreak: "\n"}
	if bytes.HasSuffix(rest, []byte("\r")) {
		l.lineBreak = "\r\n"
	}
	rest = bytes.TrimSpace(rest)
	return l, broken && strings.TrimSpace(l.indent) == "" && (len(rest) == 0 || bytes.HasPrefix(rest, []byte("//")))
}

// insertAfter adds statements after stmt, on lines of their own if it has its own.
func (s *source) insertAfter(stmt ast.Node, statements ...string) finding.Edit {
	l, alone := s.lineOf(stmt)
	if !alone {
		return s.insert(stmt.End(), "; "+strings.Join(statements, "; "))
	}
	return finding.Edit{Start: l.end, End: l.end, Text: l.indent + strings.Join(statements, l.lineBreak+l.indent) + l.lineBreak}
}
