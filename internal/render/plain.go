package render

import (
	"fmt"
	"io"
	"strings"
)

// Plain writes one file:line:col: line for each finding.
func Plain(w io.Writer, r *Report) error {
	var out strings.Builder
	for _, e := range r.entries() {
		fmt.Fprintf(&out, "%s: %s\n", r.Place(e.pos), e.line())
	}
	_, err := io.WriteString(w, out.String())
	return err
}
