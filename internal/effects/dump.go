package effects

import (
	"fmt"
	"os"
	"strings"
)

// debugEntries holds part of the name of the entries whose traces are printed, for work on the engine.
var debugEntries = os.Getenv("RACEVET_TRACE")

var (
	entryNames = []string{"startup", "exported", "request", "background"}
	kindNames  = strings.Fields("read write lock unlock begin commit rollback spawn outside wait refuse delegate log")
	verbNames  = strings.Fields("- get set insert add delete remove clear claim take expire rename")
)

func (m *machine) dump() {
	if debugEntries == "" || !strings.Contains(m.Entry.Name, debugEntries) {
		return
	}
	var out strings.Builder
	fmt.Fprintf(&out, "== %s (%s): %d instructions, %d steps on conditions, %d events, %d guesses\n", m.Entry.Name, entryNames[m.Entry.Kind], m.steps, m.Work(), len(m.Events), len(m.guessed))
	for _, e := range m.Events {
		fmt.Fprintf(&out, "%4d %*s%s %s %s  %s:%d guard=%d within=%d tests=%d", e.Index, e.Call.Depth, "",
			kindNames[e.Kind], verbNames[e.Verb], e.Label, e.Pos().File, e.Pos().Line, e.Guard, len(e.Within), len(e.tests))
		if e.Tx != nil {
			fmt.Fprintf(&out, " tx=%d", e.Tx.Index)
		}
		if e.Query != nil {
			for _, p := range e.Where {
				fmt.Fprintf(&out, " [%s %s]", p.Name, p.Op)
			}
			for _, set := range e.Sets {
				origin, _ := set.Value.Copies()
				fmt.Fprintf(&out, " %s(%d)<-%s", set.Name, set.Sign, origin.Column)
			}
		}
		out.WriteByte('\n')
	}
	fmt.Fprint(os.Stderr, out.String())
}
