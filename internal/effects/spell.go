package effects

import (
	"strings"

	"github.com/racevet/racevet/internal/sqltext"
)

// maxText bounds the text that is put together from parts. It is above the readers' own limits.
const maxText = 2 << 20

// spell gives the text of a string, with hole for each part that is not known. Of the texts that
// optional parts allow, it gives the longest.
func (m *machine) spell(v *Value, hole string) string {
	if v = m.plain(v); v.op == opConst {
		return v.text
	}
	done := map[*Value]string{}
	var spell func(*Value) string
	spell = func(v *Value) string {
		v = m.plain(v)
		text, ok := done[v]
		if ok {
			return text
		}
		switch v.op {
		case opConst:
			text = v.text
		case opText:
			for _, part := range v.args {
				if next := spell(part); len(text) < maxText && (next != hole || !strings.HasSuffix(text, hole)) {
					text += next
				}
			}
		case opChoice:
			text = spell(v.args[0])
			if other := spell(v.args[1]); len(strings.ReplaceAll(other, hole, "")) > len(strings.ReplaceAll(text, hole, "")) {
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

func (m *machine) spellSQL(v *Value) string { return m.spell(v, sqltext.Hole) }

// keyPattern names a key by its constant parts, or else by the field that holds it.
func (m *machine) keyPattern(key *Value) string {
	pattern := m.spell(key, "*")
	if strings.Trim(pattern, "*:") != "" {
		return pattern
	}
	if plain := m.narrow(m.narrow(key).unboxed()); plain.home != nil {
		return "{" + shortName(plain.home.className()) + "}"
	}
	return AnyKey
}

// AnyKey is the name of a key of which nothing is known.
const AnyKey = "*"
