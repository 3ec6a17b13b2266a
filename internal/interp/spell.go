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
		v = m.Plain(v)
		text, ok := done[v]
		if ok {
			return text
		}
		switch v.Op {
		case trace.OpConst:
			text = v.Text
		case trace.OpText:
			for _, part := range v.Args {
				if next := spell(part); len(text) < maxText && (next != hole || !strings.HasSuffix(text, hole)) {
					text += next
				}
			}
		case trace.OpChoice:
			text = spell(v.Args[0])
			if other := spell(v.Args[1]); len(strings.ReplaceAll(other, hole, "")) > len(strings.ReplaceAll(text, hole, "")) {
				text = other
			}
		default:
			text = hole
		}
		done[v] = text
		return text
	}
	return spell(v)
}
