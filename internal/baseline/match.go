package baseline

// An entry accepts the place that it was written for, also once that has moved. Entries and places are paired in
// rounds, from the surest likeness to the loosest, and each is paired once. So a loose round sees only the entries
// that nothing still answers to, and an entry cannot hide both its own finding and a new one.

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/jinzhu/inflection"

	"github.com/racevet/racevet/internal/finding"
)

// neighbours are the rules between which a race may have moved since format 1 was written.
var neighbours = []string{"checkact", "txlock", "fullupdate"}

// Contenders lists the other rules whose places Accepts must be given along with a rule's own, as they compete for entries.
func (b Baseline) Contenders(rule string) []string {
	for key := range b {
		if key.isFormat1() && areNeighbours(key.Rule, rule) {
			return slices.DeleteFunc(slices.Clone(neighbours), func(other string) bool { return other == rule })
		}
	}
	return nil
}

func areNeighbours(a, b string) bool {
	return slices.Contains(neighbours, a) && slices.Contains(neighbours, b)
}

// Accepts gives the places that the baseline accepts. dir gives the folder of a package.
// Where more places answer to some entries than those allow, nothing tells the new from the old, and none is accepted.
func (b Baseline) Accepts(places []finding.Place, dir func(pkgPath string) string) map[finding.Identity]bool {
	m := &matcher{free: maps.Clone(b), open: slices.Clone(places), accepted: map[finding.Identity]bool{}}
	code := &source{dir: dir, packages: map[string]declarations{}}
	m.round(func(k Key, p finding.Place) bool { return k == KeyOf(p) })
	m.round(Key.Names)
	m.round(func(k Key, p finding.Place) bool { return k.isIn(p) && k.describes(p) })
	m.round(func(k Key, p finding.Place) bool { return k.describes(p) && (k.isOnPath(p) || code.calls(k, p)) })
	m.round(func(k Key, p finding.Place) bool { return k.crossesTxlock(p) && (k.isIn(p) || k.isOnPath(p)) })
	m.round(func(k Key, p finding.Place) bool {
		return k.describes(p) && k.Package == p.Pos.Package && code.lacks(k)
	})
	return m.accepted
}

type matcher struct {
	free     Baseline        // the entries that are not yet paired
	open     []finding.Place // and the places
	accepted map[finding.Identity]bool
}

// likeness reports whether a place answers to an entry.
type likeness func(Key, finding.Place) bool

func (m *matcher) round(answers likeness) {
	if len(m.open) == 0 {
		return
	}
	for _, key := range m.free.keys() {
		keys, places := m.gather(key, answers)
		allowed := 0
		for _, k := range keys {
			allowed += m.free[k]
		}
		sites := map[finding.Identity]bool{}
		for _, p := range places {
			if key.isFormat1() { // It had one entry for a write, however many kinds of damage that did.
				p.Damage = ""
			}
			sites[p.Identity()] = true
		}
		for _, p := range places {
			m.accepted[p.Identity()] = len(sites) <= allowed
		}
		m.spend(keys, len(sites))
	}
}

// gather takes the open places that answer to an entry, with the other entries that they answer to, and so on.
func (m *matcher) gather(first Key, answers likeness) (keys []Key, places []finding.Place) {
	if m.free[first] == 0 {
		return nil, nil
	}
	keys = []Key{first}
	for i := 0; i < len(keys); i++ {
		m.open = slices.DeleteFunc(m.open, func(p finding.Place) bool {
			if !answers(keys[i], p) {
				return false
			}
			places = append(places, p)
			for other, count := range m.free {
				if count > 0 && !slices.Contains(keys, other) && answers(other, p) {
					keys = append(keys, other)
				}
			}
			return true
		})
	}
	return keys, places
}

func (m *matcher) spend(keys []Key, count int) {
	slices.SortFunc(keys, compareKeys)
	for _, key := range keys {
		spent := min(count, m.free[key])
		m.free[key], count = m.free[key]-spent, count-spent
	}
}

// Names reports whether the entry is what its format has for the place.
func (k Key) Names(p finding.Place) bool { return k == KeyOf(p) || k == KeyOf(p).Format1() }

func (k Key) isIn(p finding.Place) bool { return k.Package == p.Pos.Package && k.Func == p.Func }

// describes reports whether the entry tells of the same fault, wherever that is.
func (k Key) describes(p finding.Place) bool {
	if k.isFormat1() {
		return (k.Rule == p.Rule || areNeighbours(k.Rule, p.Rule)) && isReworded(k.Subject, p.Subject)
	}
	return k.Rule == p.Rule && k.Damage == p.Damage && k.Subject == p.Subject
}

// crossesTxlock reports whether an entry of format 1 may have moved to or from txlock. That rule's subject is the lock,
// where its neighbours' is the table, so the subjects cannot tell.
func (k Key) crossesTxlock(p finding.Place) bool {
	return k.isFormat1() && areNeighbours(k.Rule, p.Rule) && (k.Rule == "txlock") != (p.Rule == "txlock")
}

// isOnPath reports whether the actor that comes to a place runs the entry's function, as a caller or a callee.
func (k Key) isOnPath(p finding.Place) bool {
	isEntrys := func(frame finding.Frame) bool { return frame.IsIn(k.Package, k.Func) }
	isPlaces := func(frame finding.Frame) bool { return frame.IsIn(p.Pos.Package, p.Func) }
	return slices.ContainsFunc(p.Schedule, func(step finding.Step) bool {
		return slices.ContainsFunc(step.Stack, isEntrys) && slices.ContainsFunc(step.Stack, isPlaces)
	})
}

// isReworded reports whether two subjects may be one thing: a table with and without its prefix, schema or plural,
// or a key of which more or less is known.
func isReworded(old, subject string) bool {
	covers := func(pattern, key string) bool {
		matched, _ := path.Match(pattern, key) // What is no pattern covers nothing.
		return matched
	}
	if old == subject || covers(old, subject) || covers(subject, old) {
		return true
	}
	short, long := wordsOf(old), wordsOf(subject)
	if len(short) > len(long) {
		short, long = long, short
	}
	return len(short) > 0 && slices.Equal(short, long[len(long)-len(short):])
}

func wordsOf(subject string) []string {
	words := strings.FieldsFunc(strings.ToLower(subject), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, word := range words {
		words[i] = inflection.Singular(word)
	}
	return words
}
