package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/racevet/racevet/internal/finding"
)

var (
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// GitHub writes the workflow commands that GitHub Actions shows as annotations.
func GitHub(w io.Writer, r *Report) error {
	var out strings.Builder
	for _, e := range r.entries() {
		text := e.message
		for _, note := range e.notes() {
			text += fmt.Sprintf("\n%s (%s:%d)", note.Message, finding.Printable(r.repositoryPath(note.Pos)), note.Pos.Line)
		}
		file := githubProperty.Replace(finding.Printable(r.repositoryPath(e.pos)))
		fmt.Fprintf(&out, "::%s file=%s,line=%d,col=%d,title=racevet %s::%s\n",
			e.level, file, e.pos.Line, e.pos.Col, e.rule, githubData.Replace(text))
	}
	for _, failure := range r.Failures {
		fmt.Fprintf(&out, "::error title=racevet::%s\n", githubData.Replace(finding.Printable(failure)))
	}
	_, err := io.WriteString(w, out.String())
	return err
}
