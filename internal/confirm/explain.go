package confirm

// A run keeps only its races. To say why something is none, Explain searches again and watches which duels are played.
// What protects a pair is found by trial: each protection in turn is taken out of the model, and stays out if there
// is still no witness. Those that are left are enough together, and none of them can be spared.

import (
	"slices"
	"strings"
	"sync"

	"github.com/racevet/racevet/internal/candidate"
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/store"
	"github.com/racevet/racevet/internal/trace"
)

// Conclusion is what has become of a candidate.
type Conclusion uint8

// The conclusions.
const (
	Confirmed  Conclusion = iota
	Protected             // by its Protections
	Harmless              // no order does damage, even with no protection
	InDoubt               // it is protected only if its Protections apply
	Guessed               // the trace has lost track of a result that may protect it
	Lone                  // its entry never runs beside itself
	Elected               // only the winner of a claim comes to it
	Preempted             // set-up has done its work
	Pathless              // no path on which nothing fails has both the check and the act
	Unopposed             // it is a write-back, and no write that counts can come in between
	Superseded            // a nearer check has the blame
)

// Verdict is what has become of one candidate in one entry.
type Verdict struct {
	candidate.Pair
	Conclusion Conclusion
	// Rival is the write that it was played against, or nil.
	Rival       *trace.Event
	Protections []Protection
}

// Means is a kind of protection.
type Means uint8

// The means. Where two would each do, the later one gets the credit.
const (
	SingleWriter Means = iota // SQLite runs one writing transaction at a time
	Isolation                 // of the transaction that Event begins
	WrittenRow                // Event writes a row, and so holds it until the commit
	HeldLock                  // Event takes a lock
	LockedRow                 // Event is a locking read
	Retest                    // Event matches nothing once the rival has written
	Constraint                // a key or a CHECK refuses Event once the rival has written
)

// Protection is something that keeps two actors from doing damage.
type Protection struct {
	Means Means
	Event *trace.Event // nil for SingleWriter
	// Key lists the columns of a Constraint that is a unique key in sight.
	Key string
}

// Explain gives the verdicts on the candidates in which an event that matters is the check, the act, a protection, or
// a rival that may get through. They come in no fixed order.
func Explain(p *engine.Program, matters func(*trace.Event) bool) (verdicts []Verdict) {
	f := newFinder(p)
	duels := f.duels()
	played, strict := map[[2]*trace.Event]bool{}, newFinder(p.Strictly())
	for _, d := range duels {
		own, rival := d.slices[0], d.slices[1]
		played[[2]*trace.Event{own.Check, own.Act}] = true
		if !matters(rival.Act) && !slices.ContainsFunc(own.Steps, func(s candidate.Step) bool { return matters(s.Event) }) {
			continue
		}
		v := f.verdict(d, strict)
		protects := slices.ContainsFunc(v.Protections, func(by Protection) bool { return by.Event != nil && matters(by.Event) })
		threatens := matters(v.Rival) && v.Conclusion != Protected && v.Conclusion != Harmless
		if protects || threatens || matters(v.Check) || matters(v.Act) {
			verdicts = append(verdicts, v)
		}
	}
	for t := range p.Traces() {
		if slices.ContainsFunc(t.Events, matters) {
			verdicts = append(verdicts, f.unplayed(t, func(pair candidate.Pair) bool {
				return (matters(pair.Check) || matters(pair.Act)) && !played[[2]*trace.Event{pair.Check, pair.Act}]
			})...)
		}
	}
	return verdicts
}

// duels lists all that a search plays.
func (f *finder) duels() (duels []duel) {
	var mu sync.Mutex
	f.watch = func(d duel) {
		mu.Lock()
		defer mu.Unlock()
		duels = append(duels, d)
	}
	f.find()
	f.watch = nil
	return duels
}

func (f *finder) verdict(d duel, strict *finder) Verdict {
	own, rival := d.slices[0], d.slices[1]
	v := Verdict{Pair: own.Pair, Rival: rival.Act}
	if r := f.judge(own, rival); r != nil {
		return v
	}
	for d.engine = range enginesOf(own).Each() {
		for _, needed := range d.neededProtections() {
			if !slices.Contains(v.Protections, needed) {
				v.Protections = append(v.Protections, needed)
			}
		}
	}
	switch unknown := strict.judge(own, rival) != nil; {
	case unknown && (own.Guessed || rival.Guessed):
		v.Conclusion = Guessed
	case unknown:
		v.Conclusion = InDoubt
	case len(v.Protections) > 0:
		v.Conclusion = Protected
	default:
		v.Conclusion = Harmless
	}
	return v
}

// unplayed says why some candidates of a trace have met no rival.
func (f *finder) unplayed(t *trace.Trace, wanted func(candidate.Pair) bool) (verdicts []Verdict) {
	for act := range t.Each(trace.Write) {
		if !candidate.MayEndIn(t, act) || !f.Serves(act) {
			continue
		}
		t.Despite(act, func() {
			pairs := candidate.Of(t, act)
			if stale, writesBack := candidate.StaleOf(t, act); writesBack {
				pairs = append(pairs, stale.Pair)
			}
			for _, pair := range pairs {
				if wanted(pair) {
					verdicts = append(verdicts, Verdict{Pair: pair, Conclusion: f.whyUnplayed(t, pair)})
				}
			}
		})
	}
	return verdicts
}

func (f *finder) whyUnplayed(t *trace.Trace, pair candidate.Pair) Conclusion {
	switch _, hasPath := candidate.Cut(t, pair); {
	case t.Entry.Elected || (!f.replicas && t.ElectedInMemory(pair.Act)):
		return Elected
	case f.Preempted(t, pair.Act):
		return Preempted
	case !hasPath:
		return Pathless
	case pair.Shape == candidate.WriteBack:
		return Unopposed
	case !f.replicas && f.IsLone(pair.Act):
		return Lone
	}
	return Superseded
}

// neededProtections gives none if there is a witness despite all of them, or none without any.
func (d *duel) neededProtections() (needed []Protection) {
	if d.hasWitnessWithout(nil) {
		return nil
	}
	var spared []Protection
	for _, p := range d.protections() {
		if d.hasWitnessWithout(append(slices.Clip(spared), p)) {
			needed = append(needed, p)
		} else {
			spared = append(spared, p)
		}
	}
	return needed
}

// protections lists all in the two slices that may protect, in the order of their means.
func (d *duel) protections() (all []Protection) {
	if d.engine == schema.SQLite {
		all = append(all, Protection{Means: SingleWriter})
	}
	for _, a := range d.prepare() {
		for i, step := range a.Steps {
			for _, means := range a.meansOf(i + 1) {
				if p := d.protection(a, means, step.Event); !slices.Contains(all, p) {
					all = append(all, p)
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Protection) int { return int(a.Means) - int(b.Means) })
	return all
}

func (d *duel) protection(a *actor, means Means, e *trace.Event) Protection {
	p := Protection{Means: means, Event: e}
	if means != Constraint || e.Query == nil || e.Schema == nil {
		return p
	}
	if i := slices.IndexFunc(e.Schema.Keys, func(key schema.Key) bool { return d.repeatsKey(a.Slice, e, key) }); i >= 0 {
		p.Key = strings.Join(e.Schema.Keys[i].Columns, ", ")
	}
	return p
}

// relations gives the relation through which each of these means works.
var relations = map[Means]store.Relation{
	WrittenRow: store.SameRow, HeldLock: store.SameLock, Retest: store.Unmatches, Constraint: store.Collides,
}

func (a *actor) meansOf(i int) (all []Means) {
	switch op := a.Ops[i]; {
	case op.Kind == store.Begin && op.Isolation > sqltext.ReadCommitted:
		return []Means{Isolation}
	case op.Kind == store.Read && op.RowLock >= sqltext.ForShare:
		return []Means{LockedRow}
	case op.Kind == store.Read:
		return nil
	}
	for _, means := range []Means{WrittenRow, HeldLock, Retest, Constraint} {
		related := slices.ContainsFunc(a.Against[i], func(r store.Relation) bool { return r&relations[means] != 0 })
		if related && (means != WrittenRow || (i < a.act && a.Ops[i].Span != store.None)) {
			all = append(all, means)
		}
	}
	return all
}

func (d duel) hasWitnessWithout(removed []Protection) bool {
	d.actors = [2]*actor{} // These are changed, so they must be this trial's own.
	actors := [2]*actor{d.actor(0), d.actor(1)}
	for _, p := range removed {
		if p.Means == SingleWriter {
			d.engine = schema.Postgres
			continue
		}
		for side, a := range actors {
			if op := opOf(a.Slice, p.Event); op != store.None {
				a.disarm(op, p.Means, actors[1-side])
			}
		}
	}
	return d.witness(actors) != nil
}

func (a *actor) disarm(op int, means Means, rival *actor) {
	switch means {
	case Isolation:
		a.Ops[op].Isolation = sqltext.ReadCommitted
	case LockedRow:
		a.Ops[op].RowLock = sqltext.NoLock
	default:
		for other := range rival.Ops {
			a.Against[op][other] &^= relations[means]
			if means == HeldLock || means == WrittenRow { // nor does the rival wait for it
				rival.Against[other][op] &^= relations[means]
			}
		}
	}
}
