package engine

import (
	"fmt"
	"os"
	"strings"

	"github.com/racevet/racevet/internal/interp"
)

// debugEntries holds part of the name of the entries whose traces are printed, for work on the engine.
var debugEntries = os.Getenv("RACEVET_TRACE")

func dump(r *interp.Result) {
	if t := r.Trace; debugEntries != "" && strings.Contains(t.Entry.String(), debugEntries) {
		fmt.Fprintf(os.Stderr, "== %s: %d instructions, %d steps on conditions, %d guesses, %d nodes kept\n%s",
			t.Entry, r.Steps, t.Work(), len(t.Guessed), t.Size(), t)
	}
}
