package rule

import (
	"fmt"
	"go/ast"
	"go/token"
	"os"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/fix"
	"github.com/racevet/racevet/internal/project"
)

// related gives the related information that a driver is to show.
type related func(finding.Finding) []finding.Note

func report(pass *analysis.Pass, p *project.Project, findings []finding.Finding, skips []finding.Skip, notes related) error {
	r := reporter{pass: pass, project: p, files: map[string]*token.File{}}
	for _, f := range findings {
		d := analysis.Diagnostic{Pos: r.pos(f.Pos), Category: string(f.Damage), Message: f.Line(), URL: pass.Analyzer.URL}
		d.SuggestedFixes = r.fixes(f)
		for _, note := range notes(f) {
			d.Related = append(d.Related, analysis.RelatedInformation{Pos: r.pos(note.Pos), Message: note.Message})
		}
		pass.Report(d)
	}
	for _, skip := range skips {
		pass.Report(analysis.Diagnostic{Pos: r.pos(skip.Pos), Category: finding.Skipped, Message: skip.Message()})
	}
	return r.err
}

// reportGap reports at the package clause, since a gap concerns the program as a whole.
func reportGap(pass *analysis.Pass, gap string) {
	if gap == "" {
		return
	}
	file := max(slices.IndexFunc(pass.Files, func(f *ast.File) bool { return !isTestFile(Pos(pass, f.Package).File) }), 0)
	pass.Report(analysis.Diagnostic{Pos: pass.Files[file].Package, Category: unjudged, Message: unjudged + ": " + finding.Printable(gap)})
}

type reporter struct {
	pass    *analysis.Pass
	project *project.Project
	files   map[string]*token.File
	err     error // the last file that could not be read
}

// standIn returns a file as it is on disk, added to the pass's file set. The pass's own files get one too,
// since drivers would move a position in those by //line directives, or find it in cgo's output.
func (r *reporter) standIn(pos finding.Pos) *token.File {
	path := File(r.project, pos)
	if known, ok := r.files[path]; ok {
		return known
	}
	content, err := os.ReadFile(path)
	if err != nil {
		r.err = fmt.Errorf("reporting in package %s: %w", pos.Package, err)
	}
	file := r.pass.Fset.AddFile(path, -1, len(content))
	if len(content) > 0 {
		file.SetLinesForContent(content)
	}
	r.files[path] = file
	return file
}

// pos converts a position. One that is unknown becomes the package clause, so that nothing goes unreported.
func (r *reporter) pos(pos finding.Pos) token.Pos {
	if pos.File == "" {
		return r.pass.Files[0].Package
	}
	file := r.standIn(pos)
	start := file.LineStart(min(max(pos.Line, 1), file.LineCount()))
	return file.Pos(file.Offset(start) + max(pos.Col-1, 0))
}

// judgeFixes gives each cure the edits that the pass's package alone shows to be safe, and drops the unsafe ones.
// Only the command, on request, loads more.
func judgeFixes(pass *analysis.Pass, p *project.Project, findings []finding.Finding) {
	plan := fix.NewPlan(p, pass)
	for i, f := range findings {
		findings[i].Fix = plan.Add(f.Fix)
	}
}

// fixes offers a fix only in the finding's own file, since drivers apply none elsewhere.
func (r *reporter) fixes(f finding.Finding) []analysis.SuggestedFix {
	if len(f.Edits()) == 0 || f.Fix.At.Package != f.Pos.Package || f.Fix.At.File != f.Pos.File {
		return nil
	}
	file := r.standIn(f.Fix.At)
	var edits []analysis.TextEdit
	for _, edit := range f.Edits() {
		edits = append(edits, analysis.TextEdit{Pos: file.Pos(edit.Start), End: file.Pos(edit.End), NewText: []byte(edit.Text)})
	}
	return []analysis.SuggestedFix{{Message: finding.Printable(f.Cure), TextEdits: edits}}
}
