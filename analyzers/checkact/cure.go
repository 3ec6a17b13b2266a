package checkact

import (
	"strings"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/confirm"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
)

func cure(writes tableWrites, w *confirm.Race) string {
	if w.Act.Resource.Store == state.Table {
		return tableCure(writes, w)
	}
	return keyCure(w)
}

func tableCure(writes tableWrites, w *confirm.Race) string {
	const parent = "first lock a parent row with FOR UPDATE in the same transaction, or hold one lock around both"
	var note string
	if w.Check.RowLock == sqltext.ForUpdate && w.Check.Tx == nil {
		note = "FOR UPDATE outside a transaction ends with its statement, so "
	} else if w.Check.RowLock == sqltext.ForUpdate && w.Act.Verb == state.Insert {
		note = "FOR UPDATE does not lock rows that are not there yet, so "
	} else if w.Only == schema.MySQL {
		return "take the row lock before any other read of the transaction, which fixes its snapshot"
	}
	switch {
	case w.Act.IsDocument() && len(w.Key) > 0:
		return "add a unique index on " + strings.Join(w.Key, ", ") + limitedTo(w, "documents")
	case w.Act.IsDocument():
		return "put the test in the update's filter, and check how many documents matched"
	case len(w.Key) > 0:
		return note + uniqueKeyCure(writes, w)
	case w.Act.Verb == state.Delete && w.Shape == candidate.Claim:
		return note + "go on only if the DELETE removed a row"
	case w.Act.Verb != state.Set || w.Column == "" || w.Shape == candidate.Sequence:
		return note + parent
	case w.Shape == candidate.Revision:
		return note + "compute the value in the UPDATE, or read the row FOR UPDATE in the same transaction"
	}
	return note + "repeat the test in the UPDATE's WHERE and check its row count, or read the row FOR UPDATE in the same transaction"
}

func keyCure(w *confirm.Race) string {
	switch {
	case w.Act.InProcess && w.Act.Tx != nil:
		return "do both in one writing transaction"
	case w.Act.InProcess:
		return "hold one lock around both, or use one call of the cache that does both and act on its result"
	case w.Act.Verb == state.Delete || w.Act.Verb == state.Remove:
		return "use GETDEL, or go on only if the delete's count is 1"
	case w.Shape == candidate.Claim && w.Act.Verb == state.Insert:
		return "go on only if the add's count is 1"
	case w.Shape == candidate.Claim:
		return "use SET NX, and act on its result"
	}
	return "do both in one script or under WATCH with MULTI, or test the result of INCR"
}
