package render

import (
	"io"
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/racevet/racevet/internal/finding"
)

// In a SARIF message, braces mark placeholders and [text](target) is a link.
var sarifText = strings.NewReplacer("{", "{{", "}", "}}", "](", "] (")

// SARIF writes a SARIF 2.1.0 log.
func SARIF(w io.Writer, r *Report) error {
	run := sarif.NewRunWithInformationURI("racevet", "https://github.com/racevet/racevet")
	run.Tool.Driver.Version = &r.Version
	run.ColumnKind = new("utf16CodeUnits")
	for _, rule := range r.Rules {
		summary := sarifText.Replace(Summary(rule))
		run.AddRule(rule.Name).WithName(rule.Name).WithHelpURI(rule.URL).WithDescription(summary).
			WithFullDescription(sarif.NewMultiformatMessageString().WithText(summary)).
			WithHelp(sarif.NewMultiformatMessageString().WithText(Page(rule)).WithMarkdown(MarkdownPage(rule)))
	}
	invocation := sarif.NewInvocation().WithExecutionSuccessful(len(r.Failures)+len(r.Skipped) == 0)
	run.AddInvocation(invocation)
	for _, failure := range r.Failures {
		invocation.AddToolExecutionNotification(sarif.NewNotification().WithLevel("error").WithMessage(sarifMessage(failure)))
	}
	fingerprints := newFingerprinter(r)
	for _, e := range r.entries() {
		location := r.sarifLocation(e.pos)
		switch e.rule {
		case finding.Skipped:
			skip := sarif.NewNotification().WithLevel(string(e.level)).WithMessage(sarifMessage(e.message))
			invocation.AddToolExecutionNotification(skip.AddLocation(location))
			continue
		case remarkRule:
			run.AddRule(remarkRule).WithDescription("An ignore comment silences nothing or names an unknown rule.")
		}
		result := sarif.NewRuleResult(e.rule).WithRuleIndex(run.GetRuleIndex(e.rule)).
			WithLevel(string(e.level)).WithMessage(sarifMessage(e.message)).AddLocation(location)
		result.PartialFingerprints = fingerprints.of(e)
		if e.finding != nil {
			r.addSARIFDetails(result, *e.finding)
		}
		run.AddResult(result)
	}
	log := sarif.NewReport()
	log.AddRun(run)
	return log.PrettyWrite(w)
}

func sarifMessage(text string) *sarif.Message {
	return sarif.NewTextMessage(sarifText.Replace(finding.Printable(text)))
}

func (r *Report) addSARIFDetails(result *sarif.Result, f finding.Finding) {
	if len(f.Schedule) > 0 {
		result.AddCodeFlow(r.sarifFlow(f.Schedule))
	}
	for i, note := range f.OtherPlaces() {
		result.AddRelatedLocation(r.sarifLocation(note.Pos).WithID(i + 1).WithMessage(sarifMessage(note.Message)))
	}
}

// sarifFlow gives each actor a thread flow. The execution order tells how they interleave.
func (r *Report) sarifFlow(schedule []finding.Step) *sarif.CodeFlow {
	flow := sarif.NewCodeFlow()
	var actors []string
	for order, step := range schedule {
		if !slices.Contains(actors, step.Actor) {
			actors = append(actors, step.Actor)
			thread := sarif.NewThreadFlow().WithID(step.Actor)
			if step.Entry != "" {
				thread.WithMessage(sarifMessage(step.Entry))
			}
			flow.AddThreadFlow(thread)
		}
		location := r.sarifLocation(step.Pos).WithMessage(sarifMessage(step.Message()))
		flow.ThreadFlows[slices.Index(actors, step.Actor)].
			AddLocation(sarif.NewThreadFlowLocation().WithExecutionOrder(order + 1).WithLocation(location).WithStack(r.sarifStack(step.Stack)))
	}
	return flow
}

// sarifStack gives nil for no frames. SARIF has the innermost frame first.
func (r *Report) sarifStack(frames []finding.Frame) *sarif.Stack {
	if len(frames) == 0 {
		return nil
	}
	stack := sarif.NewStack()
	for _, frame := range slices.Backward(frames) {
		stack.AddFrame(sarif.NewStackFrame().WithLocation(r.sarifLocation(frame.Pos).WithMessage(sarifMessage(frame.Func))))
	}
	return stack
}

func (r *Report) sarifLocation(pos finding.Pos) *sarif.Location {
	uri := url.URL{Path: r.repositoryPath(pos)}
	before, _ := r.sourceLine(pos)
	return sarif.NewLocationWithPhysicalLocation(sarif.NewPhysicalLocation().
		WithArtifactLocation(sarif.NewSimpleArtifactLocation(uri.String()).WithURIBaseID("%SRCROOT%")).
		WithRegion(sarif.NewRegion().WithStartLine(max(pos.Line, 1)).WithStartColumn(len(utf16.Encode([]rune(before))) + 1)))
}
