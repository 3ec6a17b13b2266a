package interp

import (
	"strings"

	"github.com/racevet/racevet/internal/trace"
)

// maxText bounds the text that is put together from parts. It is above the readers' own limits.
const maxText = 2 << 20

// Spell gives the text of a string, with hole for each part that is not known. Of the texts that
// optional parts allow, it gives the longest.
func (m *Machine) Spell(v *Value, hole string) string {
	if v = m.Plain(v); v.Op == trace.OpConst {
		return v.Text
	}
	done := map[*Value]string{}
	var spell func(*Value) string
	spell = func(v *Value) string {
		switch v = m.Plain(v); {
		case v.Op == trace.OpConst:
			return v.Text
		case v.Op != trace.OpText && v.Op != trace.OpChoice:
			return hole
		}
		text, ok := done[v]
		if ok {
			return text
		}
		if v.Op == trace.OpText {
			for _, part := range v.Args {
				if next := spell(part); len(text) < maxText && (next != hole || !strings.HasSuffix(text, hole)) {
					text += next
				}
			}
		} else {
			text = spell(v.Args[0])
			if other := spell(v.Args[1]); knownLength(other, hole) > knownLength(text, hole) {
				text = other
			}
		}
		done[v] = text
		return text
	}
	return spell(v)
}

// knownLength is the length of a text without its holes.
func knownLength(text, hole string) int { return len(text) - len(hole)*strings.Count(text, hole) }
