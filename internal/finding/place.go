package finding

import (
	"cmp"
	"slices"
)

// Place is one spot at which a fault shows, as the finding that it would give by itself. It has no Also.
//
// In Finding.Also, only Pos and Func are required. The more it has, the better it reads once it takes over from
// a place that is silenced: with no Story and Schedule of its own, it is told by those of the first place.
type Place = Finding

// Places lists the finding's own place and then the others, each complete.
func (f Finding) Places() []Place {
	others := f.Also
	f.Also = nil
	places := []Place{f}
	for _, p := range others {
		p.Rule, p.Level, p.Damage = cmp.Or(p.Rule, f.Rule), cmp.Or(p.Level, f.Level), cmp.Or(p.Damage, f.Damage)
		p.Subject, p.Cure = cmp.Or(p.Subject, f.Subject), cmp.Or(p.Cure, f.Cure)
		if p.Story == "" {
			p.Story, p.Schedule = f.Story, f.Schedule
		}
		places = append(places, p.Places()...)
	}
	return places
}

// Join makes one finding of some places, at the first. It has the highest of their levels, and all their paths.
func Join(places []Place) Finding {
	f := places[0]
	for _, p := range places[1:] {
		f.absorb(p)
		f.Also = append(f.Also, p)
	}
	return f
}

func (f *Finding) absorb(p Place) {
	if p.Level == Error {
		f.Level = Error
	}
	for _, path := range p.Paths {
		if !slices.Contains(f.Paths, path) {
			f.Paths = append(slices.Clip(f.Paths), path)
		}
	}
}

// Narrow leaves each finding the places that keep accepts. A finding moves to the first of them, and ends if there is none.
func Narrow(findings []Finding, keep func(Place) bool) (narrowed []Finding) {
	for _, f := range findings {
		if places := slices.DeleteFunc(f.Places(), func(p Place) bool { return !keep(p) }); len(places) > 0 {
			narrowed = append(narrowed, Join(places))
		}
	}
	return narrowed
}

// Identity tells one place from all others in a run.
type Identity struct {
	Pos           Pos
	Rule, Subject string
	Damage        Damage
}

// Identity is that of the finding's own place.
func (f Finding) Identity() Identity { return Identity{f.Pos, f.Rule, f.Subject, f.Damage} }

func compare(a, b Finding) int {
	return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Damage, b.Damage))
}

// Merge sorts findings by position, and joins those that have a place in common, as those of two programs may.
// Each place then occurs once, in the words of the first finding that has it.
func Merge(findings []Finding) []Finding {
	var groups [][]Place
	groupOf := map[Identity]int{}
	for _, f := range slices.SortedStableFunc(slices.Values(findings), compare) {
		places, into := f.Places(), len(groups)
		for _, p := range places {
			if known, ok := groupOf[p.Identity()]; ok {
				into = min(into, known)
			}
		}
		if into == len(groups) {
			groups = append(groups, nil)
		}
		for _, p := range places {
			arriving := []Place{p}
			if known, ok := groupOf[p.Identity()]; ok {
				same := slices.IndexFunc(groups[known], func(q Place) bool { return q.Identity() == p.Identity() })
				if groups[known][same].absorb(p); known == into {
					continue
				}
				arriving, groups[known] = groups[known], nil
			}
			for _, q := range arriving {
				groups[into], groupOf[q.Identity()] = append(groups[into], q), into
			}
		}
	}
	var merged []Finding
	for _, places := range groups {
		if len(places) > 0 {
			merged = append(merged, Join(places))
		}
	}
	return merged
}
