package baseline

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/internal/finding"
)

const code = `package p

func Buy() { (&Shop[int]{}).sell() }
func (s *Shop[T]) sell() {}
func Gift() {}
func Swap() {}
`

// TestAccepts writes entries and places as lines of the file, without the package. Each place has a line of its own.
func TestAccepts(t *testing.T) {
	for _, test := range []struct{ name, entries, accepted, fresh string }{
		{"another damage", "Buy checkact tickets duplicate", "", "Buy checkact tickets limit exceeded"},
		{"another subject", "Buy checkact tickets duplicate", "Buy checkact tickets duplicate", "Buy checkact seats duplicate"},
		{"one more of its like", "Buy checkact tickets duplicate", "", "Buy checkact tickets duplicate; Buy checkact tickets duplicate"},
		{"renamed", "Purchase checkact tickets duplicate", "Gift checkact tickets duplicate", "Gift checkact tickets used twice"},
		{"two renamed", "A checkact t duplicate; B checkact t duplicate", "Gift checkact t duplicate; Swap checkact t duplicate", ""},
		{"renamed and copied", "A checkact t duplicate", "", "Gift checkact t duplicate; Swap checkact t duplicate"},
		{"extracted", "Buy checkact tickets duplicate", "Shop.sell checkact tickets duplicate", "Gift checkact tickets duplicate"},
		{"still there, and copied", "Buy checkact t duplicate", "Buy checkact t duplicate", "Shop.sell checkact t duplicate"},
		{"cured, and made again elsewhere", "Shop.sell checkact tickets duplicate", "", "Gift checkact tickets duplicate"},
		{"another rule", "Buy checkact tickets duplicate", "", "Buy txlock tickets duplicate"},

		{"format 1", "Buy checkact tickets", "Buy checkact tickets used twice", "Gift checkact tickets used twice"},
		{"format 1, a neighbour", "Buy checkact tickets", "Buy fullupdate tickets lost update", "Buy splitwrite tickets orphan"},
		{"format 1, its own rule first", "Buy checkact tickets", "Buy checkact tickets duplicate", "Buy fullupdate tickets lost update"},
		{"format 1, a prefix", "Buy checkact tickets", "Buy checkact shop.p_Ticket duplicate", "Buy checkact ticket_holds duplicate"},
		{"format 1, more of a key", "Buy checkact seat:*", "Buy checkact seat:*:row duplicate", "Buy checkact hold:* duplicate"},
		{"format 1, to txlock", "Buy checkact tickets", "Buy txlock Shop.mu duplicate", "Gift txlock Shop.mu duplicate"},
		{"format 1, from txlock", "Buy txlock Shop.mu", "Buy checkact tickets duplicate", "Buy txlock Shop.rw duplicate"},
		{"format 1, all at once", "Buy fullupdate ticket", "Shop.sell checkact tickets duplicate", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			var places []finding.Place
			want := map[finding.Identity]bool{}
			for i, lines := range []string{test.accepted, test.fresh} {
				for key, count := range parsed(t, lines) {
					for range count {
						p := finding.Place{Rule: key.Rule, Func: key.Func, Subject: key.Subject, Damage: key.Damage}
						p.Pos = finding.Pos{Package: "p", Line: len(places)}
						places, want[p.Identity()] = append(places, p), i == 0
					}
				}
			}
			accepted := parsed(t, test.entries).Accepts(places, folderOf(t, code))
			for _, p := range places {
				assert.Equal(t, want[p.Identity()], accepted[p.Identity()], "%s", KeyOf(p))
			}
		})
	}
}

func TestMovedAlongTheCallPath(t *testing.T) {
	p := finding.Place{Rule: "checkact", Func: "Handle", Subject: "t", Damage: finding.Duplicate, Pos: finding.Pos{Package: "api"}}
	b := parsed(t, "Gift checkact t duplicate")
	assert.False(t, b.Accepts([]finding.Place{p}, folderOf(t, code))[p.Identity()])
	p.Schedule = []finding.Step{{Stack: []finding.Frame{{Func: "api.Handle", Pos: p.Pos}, {Func: "p.Gift", Pos: finding.Pos{Package: "p"}}}}}
	assert.True(t, b.Accepts([]finding.Place{p}, folderOf(t, code))[p.Identity()])
}

func TestFormat1AcceptsEachDamageOfOneWrite(t *testing.T) {
	first := finding.Place{Rule: "checkact", Func: "Buy", Subject: "t", Damage: finding.Duplicate, Pos: finding.Pos{Package: "p"}}
	second := first
	second.Damage = finding.UsedTwice
	want := map[finding.Identity]bool{first.Identity(): true, second.Identity(): true}
	assert.Equal(t, want, parsed(t, "Buy checkact t").Accepts([]finding.Place{first, second}, folderOf(t, code)))
}

func TestUnreadCodeIsNotGone(t *testing.T) {
	p := finding.Place{Rule: "checkact", Func: "Gift", Subject: "t", Damage: finding.Duplicate, Pos: finding.Pos{Package: "p"}}
	assert.False(t, parsed(t, "A checkact t duplicate").Accepts([]finding.Place{p}, folderOf(t, code+"func A( {"))[p.Identity()])
}

func parsed(t *testing.T, lines string) Baseline {
	if lines == "" {
		return nil
	}
	b, err := Parse([]byte("racevet baseline 2\np " + strings.ReplaceAll(lines, "; ", "\np ")))
	require.NoError(t, err)
	return b
}

func folderOf(t *testing.T, source string) func(string) string {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "p.go"), []byte(source), 0o600))
	return func(string) string { return dir }
}
