package render

import (
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/finding"
)

func sampleReport(t *testing.T, file, text string) *Report {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, file), []byte("package p\r\n\tcount()\r\n\té, err := insert()\r\n"), 0o600))
	check, act := finding.Pos{Package: "p", File: file, Line: 2, Col: 2}, finding.Pos{Package: "p", File: file, Line: 3, Col: 13}
	return &Report{
		Findings: []finding.Finding{
			{Rule: "checkact", Damage: finding.Duplicate, Pos: check, Story: "both add", Cure: "add a key"},
			{
				Rule: "checkact", Damage: finding.LimitExceeded, Pos: act, Func: "Buy", Subject: text,
				Story: "two requests can both pass the count of " + text + " and both insert", Cure: "hold one lock", Paths: []string{"api.buy"},
				Schedule: []finding.Step{{Actor: "A", Pos: check, Text: "counts " + text}, {Actor: "B", Pos: check, Text: "counts"}, {Actor: "A", Pos: act, Text: "inserts"}},
			},
		},
		Rules:   []*analysis.Analyzer{{Name: "checkact", Doc: "reports a check. More.\n\n\tcode()\n", URL: "https://example.com/checkact"}},
		Version: "v1", WorkDir: dir, RootDir: dir,
		File: func(pos finding.Pos) string { return filepath.Join(dir, pos.File) },
	}
}

func rendered(t *testing.T, write func(io.Writer, *Report) error, r *Report) string {
	var out strings.Builder
	require.NoError(t, write(&out, r))
	return out.String()
}

func validRun(t *testing.T, r *Report) *sarif.Run {
	log, err := sarif.FromString(rendered(t, SARIF, r))
	require.NoError(t, err)
	require.NoError(t, log.Validate())
	return log.Runs[0]
}

func TestTerminal(t *testing.T) {
	r := sampleReport(t, "p.go", "tickets")
	r.Accepted = 4
	const want = `p.go:2:2: checkact: duplicate
  both add
     2 │ count()
       │ ^
  cure: add a key

p.go:3:13: checkact: LIMIT EXCEEDED
  two requests can both pass the count
  of tickets and both insert
     3 │ é, err := insert()
       │           ^
    A  p.go:2  counts tickets
    B  p.go:2  counts
    A  p.go:3  inserts
  cure: hold one lock
  from: api.buy

2 findings: checkact 2; 4 in the baseline
`
	assert.Equal(t, want, rendered(t, Terminal{Width: 40}.Write, r))
	colored := rendered(t, Terminal{Width: 40, Color: true}.Write, r)
	assert.Contains(t, colored, "\x1b[1;31mLIMIT EXCEEDED")
	assert.Equal(t, want, regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(colored, ""))
}

func TestIncompleteRunIsNotCalledClean(t *testing.T) {
	r := sampleReport(t, "p.go", "tickets")
	r.Skipped, r.Findings = []finding.Skip{{Pos: r.Findings[0].Pos, Func: "Huge", Reason: "too large"}}, nil
	for _, write := range []func(io.Writer, *Report) error{Plain, JSON, SARIF, GitHub, Terminal{Width: 80}.Write} {
		out := rendered(t, write, r)
		assert.Contains(t, out, "skipped: Huge was not analyzed: too large")
		assert.NotContains(t, out, "no findings")
	}
	assert.False(t, *validRun(t, r).Invocations[0].ExecutionSuccessful)
}

func TestSARIF(t *testing.T) {
	r := sampleReport(t, "p.go", "tickets")
	r.Remarks = []Remark{{Pos: finding.Pos{Package: "p", File: "p.go", Line: 9}, Text: "unused"}}
	run := validRun(t, r)
	require.Len(t, run.Results, 3)
	for _, result := range run.Results {
		assert.Equal(t, result.RuleID, run.Tool.Driver.Rules[result.RuleIndex].ID)
	}
	assert.Contains(t, *run.Tool.Driver.Rules[0].Help.Markdown, "```go\ncode()\n```")
	assert.Equal(t, "warning", run.Results[0].Level)
	result := run.Results[1]
	assert.Equal(t, "error", result.Level)
	assert.Equal(t, 12, *result.Locations[0].PhysicalLocation.Region.StartColumn, "columns count UTF-16 units")
	orders := map[string][]int{}
	for _, flow := range result.CodeFlows[0].ThreadFlows {
		for _, location := range flow.Locations {
			orders[*flow.ID] = append(orders[*flow.ID], location.ExecutionOrder)
		}
	}
	assert.Equal(t, map[string][]int{"A": {1, 3}, "B": {2}}, orders)

	moved := sampleReport(t, "q.go", "tickets")
	moved.Findings[1].Pos.Line = 70
	assert.Equal(t, result.PartialFingerprints["racevet/v1"], validRun(t, moved).Results[1].PartialFingerprints["racevet/v1"])
	assert.NotEqual(t, result.PartialFingerprints["racevet/v1"], run.Results[0].PartialFingerprints["racevet/v1"])
	assert.Equal(t, lineHashes("é, err := insert()\n")[0], result.PartialFingerprints["primaryLocationLineHash"])
}

func TestLineHashesAreGitHubs(t *testing.T) {
	assert.Equal(t, []string{"c129715d7a2bc9a3:1"}, lineHashes(""), "what upload-sarif computes for an empty file")
	want := lineHashes("a := 1\nb := 2\n")
	assert.Equal(t, want, lineHashes("\ta:=1\r\n  b := 2\r"))
	assert.Equal(t, want, lineHashes("// moved\na := 1\nb := 2\n")[1:])
	repeated := lineHashes(strings.Repeat("retry()\n", 50))
	assert.Equal(t, strings.TrimSuffix(repeated[0], "1")+"2", repeated[1])
}

func TestHostileTextStaysText(t *testing.T) {
	const file, text = "a:b,line=9 #%0A\n::error::\x1b.go", "t\n::stop-commands::x\r\x1b[2J %0A {0} [pay](https://example.com)"
	r := sampleReport(t, file, text)

	assert.Equal(t, 2, strings.Count(rendered(t, Plain, r), "\n"))
	assert.NotRegexp(t, "[\x1b\r]|(?m)^::", rendered(t, Terminal{Width: 20}.Write, r))

	annotations := strings.Split(strings.TrimSuffix(rendered(t, GitHub, r), "\n"), "\n")
	require.Len(t, annotations, 2)
	assert.NotRegexp(t, "[\x1b\r]", strings.Join(annotations, ""))
	assert.Regexp(t, `^::error file=a%3Ab%2Cline=9 #%250A\\n%3A%3Aerror%3A%3A[^,:]*,line=3,col=13,title=racevet checkact::[^\r]* %250A `, annotations[1])

	result := validRun(t, r).Results[1]
	assert.Contains(t, *result.Message.Text, "{{0}} [pay] (")
	uri, err := url.Parse(*result.Locations[0].PhysicalLocation.ArtifactLocation.URI)
	require.NoError(t, err)
	assert.Empty(t, uri.Scheme)
	assert.Equal(t, file, filepath.Clean(uri.Path))
}
