package ruletest

import (
	"fmt"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/racevet/racevet/internal/finding"
)

// A want is one expected finding.
type want struct {
	line    int
	message *regexp.Regexp
}

func parseWants(path string, src []byte) ([]want, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, path, src, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	var wants []want
	for _, group := range file.Comments {
		for _, comment := range group.List {
			_, rest, _ := strings.Cut(comment.Text, "// want ")
			at := fset.PositionFor(comment.Pos(), false)
			for rest = strings.TrimSpace(rest); rest != ""; rest = strings.TrimSpace(rest) {
				var message *regexp.Regexp
				if message, rest, err = cutPattern(rest); err != nil {
					return nil, fmt.Errorf("%s: want needs quoted regular expressions: %w", at, err)
				}
				wants = append(wants, want{at.Line, message})
			}
		}
	}
	return wants, nil
}

func cutPattern(text string) (pattern *regexp.Regexp, rest string, err error) {
	quoted, err := strconv.QuotedPrefix(text)
	if err != nil {
		return nil, "", err
	}
	expr, err := strconv.Unquote(quoted)
	if err != nil {
		return nil, "", err
	}
	pattern, err = regexp.Compile(expr)
	return pattern, text[len(quoted):], err
}

// mismatches describes, as "line: text", each finding and each want that has no partner.
func mismatches(wants []want, findings []finding.Finding) []string {
	var complaints []string
	open := slices.Clone(wants)
	for _, f := range findings {
		i := slices.IndexFunc(open, func(w want) bool { return w.line == f.Pos.Line && w.message.MatchString(f.Message()) })
		if i < 0 {
			complaints = append(complaints, fmt.Sprintf("%d: unexpected finding: %s", f.Pos.Line, f.Message()))
			continue
		}
		open = slices.Delete(open, i, i+1)
	}
	for _, w := range slices.DeleteFunc(open, func(w want) bool { return slices.ContainsFunc(findings, w.isAlsoIn) }) {
		complaints = append(complaints, fmt.Sprintf("%d: no finding matches %#q", w.line, w.message))
	}
	return complaints
}

// isAlsoIn reports whether a finding of the same file stands for w's line too.
func (w want) isAlsoIn(f finding.Finding) bool {
	isHere := func(p finding.Place) bool { return p.Pos.File == f.Pos.File && p.Pos.Line == w.line }
	return slices.ContainsFunc(f.Also, isHere) && w.message.MatchString(f.Message())
}
