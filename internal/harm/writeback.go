package harm

import (
	"cmp"
	"slices"

	"github.com/racevet/racevet/internal/confirm"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/trace"
)

// loss is what marks a rival's write that a write-back undoes.
type loss struct {
	// doubtful says that the write-back often gives the column a new value anyway, or that the rival gives it an old one.
	doubtful bool
	// vital says that it is money, a credential or a state.
	vital bool
	// counted says that it is a step of a counter, which no later write makes good, and frequent that a job takes such steps.
	counted, frequent bool
}

// WorstLoss picks, of a write-back's races, the one whose rival loses most.
func WorstLoss(r *confirm.Race) *confirm.Race {
	if len(r.Rivals) == 0 {
		return r
	}
	return slices.MaxFunc(r.Rivals, func(a, b *confirm.Race) int { return cmp.Compare(lossOf(a).weight(), lossOf(b).weight()) })
}

func lossOf(r *confirm.Race) loss {
	set, isWhole := trace.Assignment{Sign: r.Rival.Sign}, false
	if r.Rival.Query != nil {
		set, _ = r.Rival.Set(schema.Canon(r.Lost))
		isWhole = r.Rival.Whole
	}
	_, copies := set.Value.Copies()
	sign, _ := set.Value.Shift()
	l := loss{counted: set.Sign != 0 || sign != 0, vital: valuables.names(r.Lost) || credentials.names(r.Lost) || standing.names(r.Lost)}
	l.frequent = l.counted && r.Rival.Async()
	picksRow := r.Check.Query != nil && r.Check.Filters(schema.Canon(r.Lost)) && !l.vital
	isStamp, repeats := set.Value.IsClock() && !l.vital, !l.counted && (picksRow || (copies && isWhole))
	l.doubtful = slices.Contains(r.Stale.Changed, r.Lost) || isStamp || repeats
	return l
}

func (l loss) weight() int {
	if l.doubtful {
		return 0
	}
	weight := 1
	for _, mark := range []bool{l.vital, l.counted, l.frequent} {
		if mark {
			weight++
		}
	}
	return weight
}

// undoesMuch reports whether a write-back is likely to undo a write, or undoes one that matters.
func (w witness) undoesMuch(r *confirm.Race) bool {
	l := lossOf(r)
	isInstant := w.gap == adjacent && w.Check.Tx != nil && w.Check.Tx == w.Act.Tx
	heals := isPeriodic(r.Rival) && !l.counted
	return !l.doubtful && (l.vital || (w.gap >= slow && !heals) || (l.counted && !isInstant))
}
