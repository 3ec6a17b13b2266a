package render

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/racevet/racevet/internal/finding"
)

type jsonDiagnostic struct {
	Category string        `json:"category,omitempty"`
	Level    finding.Level `json:"level"`
	Fixes    []jsonFix     `json:"suggested_fixes,omitempty"`
	jsonNote
	Related []jsonNote `json:"related,omitempty"`
}

type jsonNote struct {
	Posn    string `json:"posn"`
	End     string `json:"end"`
	Message string `json:"message"`
}

type jsonFix struct {
	Message string     `json:"message"`
	Edits   []jsonEdit `json:"edits"`
}

type jsonEdit struct {
	Filename string `json:"filename"`
	Start    int    `json:"start"`
	End      int    `json:"end"`
	New      string `json:"new"`
}

// JSON writes what "go vet -json" does: diagnostics by package, then by rule. It adds the level.
func JSON(w io.Writer, r *Report) error {
	tree := map[string]map[string][]jsonDiagnostic{}
	for _, e := range r.entries() {
		d := jsonDiagnostic{Level: e.level, jsonNote: r.jsonNote(e.pos, e.line())}
		if e.finding != nil {
			d.Category, d.Fixes = string(e.finding.Damage), r.jsonFixes(*e.finding)
		}
		for _, note := range e.notes() {
			d.Related = append(d.Related, r.jsonNote(note.Pos, note.Message))
		}
		if tree[e.pos.Package] == nil {
			tree[e.pos.Package] = map[string][]jsonDiagnostic{}
		}
		tree[e.pos.Package][e.rule] = append(tree[e.pos.Package][e.rule], d)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "\t")
	return encoder.Encode(tree)
}

func (r *Report) jsonNote(pos finding.Pos, message string) jsonNote {
	place := fmt.Sprintf("%s:%d:%d", r.File(pos), pos.Line, pos.Col)
	return jsonNote{Posn: place, End: place, Message: message}
}

func (r *Report) jsonFixes(f finding.Finding) []jsonFix {
	var edits []jsonEdit
	for _, edit := range f.Edits() {
		edits = append(edits, jsonEdit{r.File(f.Fix.At), edit.Start, edit.End, edit.Text})
	}
	if edits == nil {
		return nil
	}
	return []jsonFix{{Message: f.Cure, Edits: edits}}
}
