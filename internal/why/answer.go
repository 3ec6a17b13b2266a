package why

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/confirm"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// entriesShown bounds a list of entries, as hundreds may reach one helper.
const entriesShown = 12

// Answer words what is known of the line. It is empty if that has no store call and no finding. place spells a position.
func (q *Inquiry) Answer(place func(finding.Pos) string) string {
	a := answer{place: place}
	calls := q.calls()
	for _, c := range calls {
		a.call(c)
	}
	var verdicts []confirm.Verdict
	for _, program := range q.programs {
		verdicts = append(verdicts, confirm.Explain(program, q.isAsked)...)
	}
	a.verdicts(verdicts)
	if len(verdicts)+len(q.Matches) == 0 && slices.ContainsFunc(calls, func(c *call) bool { return len(c.serving) > 0 }) {
		a.paragraph("no race: it is not part of a check and a write that depends on it, such that a rival could change the check's answer")
	}
	for _, m := range q.Matches {
		a.paragraph(string(m.Fate)+":", place(m.Pos)+": "+m.Line())
	}
	return strings.Join(a.paragraphs, "\n")
}

type answer struct {
	place      func(finding.Pos) string
	paragraphs []string
}

func (a *answer) paragraph(lines ...string) {
	for i, line := range lines {
		lines[i] = finding.Printable(finding.Plain(line))
	}
	a.paragraphs = append(a.paragraphs, strings.Join(lines, "\n  ")+"\n")
}

func listed(label string, entries []string) []string {
	if len(entries) == 0 {
		return nil
	}
	slices.Sort(entries)
	return []string{label + ": " + finding.Finding{Paths: slices.Compact(entries)}.Reach(entriesShown)}
}

func (a *answer) call(c *call) {
	lines := slices.Concat([]string{a.place(c.pos) + ": " + c.action}, listed("reached from", c.serving), listed("as set-up", c.setUp),
		listed("unknown, as it is called out of sight and under a lock", c.unseen))
	status := finding.Judged
	if c.census != nil {
		status = c.census.Status
	} else if len(c.serving)+len(c.unseen) == 0 {
		status = finding.SetUp
	}
	switch {
	case status == finding.Dead:
		lines = append(lines, "no entry reaches it: nothing in the program can call it")
	case status == finding.SetUp:
		lines = append(lines, "only set-up reaches it, so it is neither an actor nor a rival")
	case status == finding.Unjudged:
		lines = append(lines, strings.TrimSuffix(fmt.Sprintf("not judged (%s): %s", c.census.Cause, c.census.Detail), ": "))
	case c.census != nil:
		lines = append(lines, "it prepares a statement or a handle, and reads and writes nothing by itself")
	}
	a.paragraph(lines...)
}

// verdicts gives those that read alike one paragraph, with all their entries.
func (a *answer) verdicts(verdicts []confirm.Verdict) {
	type group struct {
		conclusion     confirm.Conclusion
		lines, entries []string
	}
	var groups []group
	for _, v := range verdicts {
		lines := a.verdict(v)
		i := slices.IndexFunc(groups, func(g group) bool { return slices.Equal(lines, g.lines) })
		if i < 0 {
			i, groups = len(groups), append(groups, group{conclusion: v.Conclusion, lines: lines})
		}
		groups[i].entries = append(groups[i].entries, v.Act.Call.Entry.FullTitle())
	}
	slices.SortFunc(groups, func(g, h group) int {
		return cmp.Or(cmp.Compare(g.conclusion, h.conclusion), slices.Compare(g.lines, h.lines))
	})
	for _, g := range groups {
		if g.conclusion == confirm.Superseded && groups[0].conclusion == confirm.Confirmed {
			continue // it adds nothing
		}
		a.paragraph(append(g.lines, listed("from", g.entries)...)...)
	}
}

// conclusions gives the headline of each, and what follows it.
var conclusions = map[confirm.Conclusion][2]string{
	confirm.Confirmed:  {"race", "some order of the two does damage that neither serial order does"},
	confirm.Protected:  {"safe", ""},
	confirm.Harmless:   {"safe", "no order of the two does more harm than one after the other"},
	confirm.InDoubt:    {"unknown", "the code does not show that both take the same lock or row in a transaction, or that the key exists"},
	confirm.Guessed:    {"unknown", "the trace has lost track of what follows from a result that may protect it"},
	confirm.Lone:       {"safe", `its entry never runs beside itself in one process; set "replicas: many" if several run`},
	confirm.Elected:    {"safe", "only the winner of an atomic claim comes to it"},
	confirm.Preempted:  {"safe", "it runs only if a value is missing, and set-up has made that value"},
	confirm.Pathless:   {"no race", "no path was found that has both, and on which nothing fails"},
	confirm.Unopposed:  {"no race", "no write of those columns comes in between, but for any that -strict reports"},
	confirm.Superseded: {"not played", "a check that is nearer to the write has the blame for the same damage"},
}

func (a *answer) verdict(v confirm.Verdict) []string {
	words, act := conclusions[v.Conclusion], "the write"
	if v.Shape == candidate.WriteBack {
		act = "the write-back"
	}
	head := fmt.Sprintf("%s (%s): the read of %s at %s, then %s at %s",
		words[0], v.Shape.Damage(), v.Check.Label, a.place(v.Check.Site()), act, a.place(v.Act.Site()))
	if v.Rival == v.Act {
		head += ", against itself"
	} else if v.Rival != nil {
		head += ", against the write at " + a.place(v.Rival.Site())
	}
	lines, label := []string{head}, "protected by "
	if v.Conclusion == confirm.InDoubt {
		label = "may be protected by "
	}
	for _, p := range v.Protections {
		if line := label + a.protection(p); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if words[1] != "" {
		lines = append(lines, words[1])
	}
	return lines
}

var isolations = map[sqltext.Isolation]string{sqltext.RepeatableRead: "REPEATABLE READ", sqltext.Serializable: "SERIALIZABLE"}

func (a *answer) protection(p confirm.Protection) string {
	if p.Means == confirm.SingleWriter {
		return "the transaction, as SQLite lets only one write at a time"
	}
	e, at := p.Event, a.place(p.Event.Site())
	switch isTable := e.Resource.Store == state.Table; {
	case p.Means == confirm.Isolation:
		return fmt.Sprintf("the %s isolation of the transaction that begins at %s", cmp.Or(isolations[e.Isolation], "snapshot"), at)
	case p.Means == confirm.WrittenRow:
		return fmt.Sprintf("the write to %s at %s, which holds its row until the commit", e.Label, at)
	case p.Means == confirm.LockedRow:
		return fmt.Sprintf("the locking read of %s at %s", e.Label, at)
	case p.Means == confirm.HeldLock:
		return fmt.Sprintf("%s, taken at %s", lockName(e), at)
	case p.Means == confirm.Retest:
		return fmt.Sprintf("the write to %s at %s, which matches nothing for the second caller", e.Label, at)
	case p.Key != "":
		return fmt.Sprintf("the unique key on %s (%s), which refuses the second caller's write at %s", e.Label, p.Key, at)
	case isTable:
		return fmt.Sprintf("a key or a CHECK of %s that the code counts on, which refuses the second caller's write at %s", e.Label, at)
	}
	return fmt.Sprintf("the claim of %s at %s, which only one caller wins", e.Label, at)
}

// lockName leaves a label that is a phrase as it is, such as "the database's lock".
func lockName(lock *trace.Event) string {
	if strings.Contains(lock.Label, " ") {
		return lock.Label
	}
	return "the lock " + lock.Label
}
