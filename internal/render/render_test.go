package render

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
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
	stack := func(pos finding.Pos, funcs ...string) (frames []finding.Frame) {
		for _, name := range funcs {
			frames = append(frames, finding.Frame{Func: name, Pos: pos})
		}
		return frames
	}
	return &Report{
		Findings: []finding.Finding{
			{Rule: "checkact", Level: finding.Warning, Damage: finding.Duplicate, Pos: check, Story: "both add", Cure: "add a key"},
			{
				Rule: "checkact", Level: finding.Error, Damage: finding.LimitExceeded, Pos: act, Func: "Buy", Subject: text,
				Story: "two requests can both pass the count of " + text + " and both insert", Cure: "hold one lock", Paths: []string{"api.buy"},
				Schedule: []finding.Step{
					{Actor: "A", Pos: check, Text: "counts " + text, Entry: "POST /" + text, Stack: stack(check, "Buy", "left", "Count")},
					{Actor: "B", Pos: check, Text: "counts", Entry: "Sweep", Stack: stack(check, "Sweep", "Count")},
					{Actor: "A", Pos: act, Text: "inserts", Entry: "POST /" + text, Stack: stack(act, "Buy", "Insert")},
				},
				Also: []finding.Place{{Pos: finding.Pos{Package: "p", File: file, Line: 1, Col: 1}, Func: "Gift", Paths: []string{"PUT /" + text}}},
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
	const want = `p.go:3:13: checkact: [error] LIMIT EXCEEDED
  two requests can both pass the count
  of tickets and both insert
     3 │ é, err := insert()
       │           ^
  A: POST /tickets > Buy
  B: Sweep > Count
    A  p.go:2  counts tickets  via left
    B  p.go:2  counts
    A  p.go:3  inserts
  cure: hold one lock
  from: api.buy
  also: p.go:1:1 in Gift

p.go:2:2: checkact: [warning] duplicate
  both add
     2 │ count()
       │ ^
  cure: add a key

2 findings: checkact 2; 1 error, 1 warning; 4 in the baseline
`
	assert.Equal(t, want, rendered(t, Terminal{Width: 40}.Write, r))
	colored := rendered(t, Terminal{Width: 40, Color: true}.Write, r)
	assert.Contains(t, colored, "\x1b[1;31m[error] LIMIT EXCEEDED")
	assert.Equal(t, want, regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(colored, ""))
}

func TestLevelAndPlacesInLineFormats(t *testing.T) {
	r := sampleReport(t, "p.go", "tickets")
	plain := rendered(t, Plain, r)
	assert.Regexp(t, `^p.go:2:2: checkact: both add \[warning\] \(duplicate\); add a key\n`, plain)
	assert.Regexp(t, `\np.go:3:13: checkact: two .* \[error\] \(limit exceeded\); hold one lock; .*; also at p.go:1\n$`, plain)

	var tree map[string]map[string][]jsonDiagnostic
	require.NoError(t, json.Unmarshal([]byte(rendered(t, JSON, r)), &tree))
	d := tree["p"]["checkact"][1]
	assert.Equal(t, finding.Error, d.Level)
	assert.Contains(t, plain, d.Message)
	var notes []string
	for _, note := range d.Related {
		notes = append(notes, note.Message)
	}
	assert.Equal(t, []string{
		"A counts tickets [POST /tickets > Buy > left > Count]", "B counts [Sweep > Count]", "A inserts",
		"also in Gift, reached from PUT /tickets",
	}, notes)

	assert.Regexp(t, `^::warning .*\n::error .*%0Aalso in Gift, reached from PUT /tickets \(p.go:1\)\n$`, rendered(t, GitHub, r))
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
	thread := result.CodeFlows[0].ThreadFlows[0]
	assert.Equal(t, "POST /tickets", *thread.Message.Text)
	require.Len(t, thread.Locations[0].Stack.Frames, 3)
	assert.Equal(t, "Count", *thread.Locations[0].Stack.Frames[0].Location.Message.Text, "the innermost frame comes first")
	require.Len(t, result.RelatedLocations, 1)
	assert.Equal(t, 1, *result.RelatedLocations[0].PhysicalLocation.Region.StartLine)
	digest := sha256.Sum256([]byte("p Buy checkact tickets"))
	assert.Equal(t, fmt.Sprintf("%x:1", digest[:16]), result.PartialFingerprints["racevet/v1"], "services have stored it")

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
