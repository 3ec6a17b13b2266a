package effects

import (
	"slices"
)

// Origins lists the reads from which v derives.
func (v *Value) Origins() []Origin {
	if v == nil {
		return nil
	}
	return v.origins
}

// From reports whether v derives from e's result.
func (v *Value) From(e *Event) bool {
	return slices.ContainsFunc(v.Origins(), func(o Origin) bool { return o.Event == e })
}

// Copies gives the read whose result v is, unchanged on at least one path.
func (v *Value) Copies() (Origin, bool) {
	var found Origin
	ok := v.search(func(v *Value) (bool, bool) {
		if v.op == opResult {
			found = Origin{v.event, v.text}
			if kept := v.hint; kept != nil && kept.op == opResult && kept.event.Index < 0 {
				found = Origin{kept.event, kept.text}
			}
		}
		return v.op == opResult, v.op == opBoxed || v.op == opChoice || v.op == opField
	})
	return found, ok
}

// Varies reports whether v is a copy of a read on some paths or in some parts, and something new otherwise.
func (v *Value) Varies() bool {
	return v.search(func(v *Value) (bool, bool) {
		through := v.op == opBoxed || v.op == opChoice || v.op == opField
		return !through && v.op != opResult, through
	})
}

// Words lists the constant texts that v may be or hold, and the names of constants among them.
func (v *Value) Words() []string {
	var words []string
	v.search(func(v *Value) (bool, bool) {
		if known := v.known(); known.op == opConst {
			words = append(words, known.text)
			words = append(words, known.names...)
		}
		return false, v.op == opBoxed || v.op == opTuple || v.op == opStruct || v.op == opText
	})
	return words
}

// Holds reports whether v is other, or is made from it.
func (v *Value) Holds(other *Value) bool {
	return v.search(func(v *Value) (bool, bool) { return Same(v, other), true })
}

// CarriesError reports whether v is or holds an error.
func (v *Value) CarriesError() bool {
	return v.search(func(v *Value) (bool, bool) { return v.op == opError || v.typ.Failure, true })
}

// Revises reports whether v is the value of origin with a change that builds on it, such as a sum or an append.
func (v *Value) Revises(origin Origin) bool {
	return v.search(func(v *Value) (bool, bool) {
		has := slices.Contains(v.origins, origin)
		return has && (v.op == opEncoded || v.op == opChanged && v.usesResult(origin)), has
	})
}

// usesResult reports whether v is computed from the very value of origin, and not just from a record that holds it.
func (v *Value) usesResult(origin Origin) bool {
	return v.search(func(v *Value) (bool, bool) {
		has := slices.Contains(v.origins, origin)
		direct := v.op == opResult || v.op == opRow && origin.Column != "*" || v.isLength && len(v.args) == 0
		return has && direct, has && v.op != opStruct
	})
}

// search looks among the values of which v is made for one that visit accepts.
func (v *Value) search(visit func(*Value) (found, descend bool)) bool {
	budget := 64
	var walk func(*Value) bool
	walk = func(v *Value) bool {
		if budget--; v == nil || budget < 0 {
			return false
		}
		found, descend := visit(v)
		return found || descend && slices.ContainsFunc(v.args, walk)
	}
	return walk(v)
}
