package trace

import (
	"slices"

	"github.com/racevet/racevet/internal/state"
)

// Origins lists the reads from which v derives.
func (v *Term) Origins() []Origin {
	if v == nil {
		return nil
	}
	return v.Reads
}

// From reports whether v derives from e's result.
func (v *Term) From(e *Event) bool {
	return slices.ContainsFunc(v.Origins(), func(o Origin) bool { return o.Event == e })
}

// Copies gives the read whose result v is, unchanged on at least one path.
func (v *Term) Copies() (Origin, bool) {
	var found Origin
	ok := v.search(func(v *Term) (bool, bool) {
		if v.Op == OpResult {
			found = Origin{v.Event, v.Text}
			if kept := v.Hint; kept != nil && kept.Op == OpResult && kept.Event.Index < 0 {
				found = Origin{kept.Event, kept.Text}
			}
		}
		return v.Op == OpResult, v.Op == OpBoxed || v.Op == OpChoice || v.Op == OpField
	})
	return found, ok
}

// MayCopy reports whether v is, on at least one path, a result of e, such as the key that an insert generates.
func (v *Term) MayCopy(e *Event) bool {
	return v.search(func(v *Term) (bool, bool) {
		return v.Op == OpResult && v.Event == e, v.Op == OpBoxed || v.Op == OpChoice || v.Op == OpField
	})
}

// Varies reports whether v is a copy of a read on some paths or in some parts, and something new otherwise.
func (v *Term) Varies() bool {
	return v.search(func(v *Term) (bool, bool) {
		through := v.Op == OpBoxed || v.Op == OpChoice || v.Op == OpField
		return !through && v.Op != OpResult, through
	})
}

// Words lists the constant texts that v may be or hold, and the names of constants among them.
func (v *Term) Words() []string {
	var words []string
	v.search(func(v *Term) (bool, bool) {
		if known := v.known(); known.Op == OpConst {
			words = append(words, known.Text)
			words = append(words, known.Names()...)
		}
		return false, v.Op == OpBoxed || v.Op == OpTuple || v.Op == OpStruct || v.Op == OpText
	})
	return words
}

// Holds reports whether v is other, or is made from it.
func (v *Term) Holds(other *Term) bool {
	return v.search(func(v *Term) (bool, bool) { return Same(v, other), true })
}

// CarriesError reports whether v is or holds an error.
func (v *Term) CarriesError() bool {
	return v.search(func(v *Term) (bool, bool) { return v.Op == OpError || v.Type.Failure, true })
}

// Revises reports whether v is the value of origin with a change that builds on it, such as a sum or an append.
func (v *Term) Revises(origin Origin) bool {
	return v.search(func(v *Term) (bool, bool) {
		has := slices.Contains(v.Reads, origin)
		return has && (v.isReencoded() || v.Op == OpChanged && v.usesResult(origin)), has
	})
}

// isReencoded reports whether v is a record that was encoded again after some change.
func (v *Term) isReencoded() bool {
	if v.Op != OpEncoded {
		return false
	}
	origin, copies := v.Args[0].Copies()
	return !copies || origin.Event.Resource.Store != state.Table
}

// usesResult reports whether v is computed from the very value of origin, and not just from a record that holds it.
func (v *Term) usesResult(origin Origin) bool {
	return v.search(func(v *Term) (bool, bool) {
		has := slices.Contains(v.Reads, origin)
		direct := v.Op == OpResult || v.Op == OpRow && origin.Column != "*" || v.Length && len(v.Args) == 0
		return has && direct, has && v.Op != OpStruct
	})
}

// PerRound reports whether v is made from a loop's counter, or from an item of a list.
func (v *Term) PerRound() bool {
	return v.search(func(v *Term) (bool, bool) {
		listed := v.Op != OpAddr && v.Event != nil && (v.Event.Many || v.Event.Element())
		return v.Op == OpCounter || (v.Op == OpUnknown && v.Text == "[]") || listed, true
	})
}
