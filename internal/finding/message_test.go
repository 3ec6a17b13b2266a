package finding

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMessage(t *testing.T) {
	f := Finding{Rule: "checkact", Damage: Duplicate, Func: "Add", Story: "both insert", Cure: "add a key", Paths: []string{"Add"}}
	assert.Equal(t, "checkact: both insert (duplicate); add a key", f.Message())
	f.Paths = []string{"a", "b", "c", "d"}
	assert.Equal(t, "checkact: both insert (duplicate); add a key; reached from a, b and 2 more", f.Message())
}

func TestPrintable(t *testing.T) {
	assert.Equal(t, `é "表" \n\x1b[2J\u202e\u2028\xff`, Printable("é \"表\" \n\x1b[2J\u202e\u2028\xff"))
}

func TestMerge(t *testing.T) {
	at := func(line int, subject string, paths ...string) Finding {
		return Finding{Rule: "checkact", Pos: Pos{Line: line}, Subject: subject, Paths: paths}
	}
	merged := Merge([]Finding{at(9, "t", "a"), at(2, "t"), at(9, "u"), at(9, "t", "a", "b")})
	assert.Equal(t, []Finding{at(2, "t"), at(9, "t", "a", "b"), at(9, "u")}, merged)
}
