package rule

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/project"
)

func calls(n int, pkgPath string, status finding.Status, cause finding.Cause, detail string) []finding.StoreCall {
	var list []finding.StoreCall
	for line := range n {
		list = append(list, finding.StoreCall{Pos: finding.Pos{Package: pkgPath, Line: line}, Status: status, Cause: cause, Detail: detail})
	}
	return list
}

func TestProgramsMergeByTheirBestStatus(t *testing.T) {
	var all Result
	all.Add(&Result{StoreCalls: calls(4, "m", finding.Dead, 0, "")})
	all.Add(&Result{StoreCalls: calls(1, "m", finding.Judged, 0, "")})
	all.Add(&Result{StoreCalls: calls(3, "m", finding.SetUp, 0, "")})
	all.Add(&Result{StoreCalls: calls(2, "m", finding.Unjudged, finding.Unreached, "")})
	all.Compact()
	want := Coverage{Judged: 1, SetUp: 1, Dead: 1, Unjudged: calls(2, "m", finding.Unjudged, finding.Unreached, "")[1:]}
	assert.Equal(t, want, CoverageOf(all.StoreCalls))
}

func TestGapStartsAboveTheLimit(t *testing.T) {
	c := Coverage{Judged: 15, SetUp: 5, Dead: 100, Unjudged: slices.Concat(
		calls(2, "m", finding.Unjudged, finding.UnknownLibrary, "the catalog lacks a"),
		calls(1, "m", finding.Unjudged, finding.UnreadText, "too deep"),
		calls(2, "m", finding.Unjudged, finding.UnreadText, "the script is too long"),
	)}
	assert.Empty(t, c.Gap(20))
	assert.Empty(t, Coverage{Dead: 3}.Gap(0))
	c.Judged--
	assert.Regexp(t, `^5 of 24 .*\(21%\).* unread SQL or Lua \(the script is too long\).*max-unjudged: 21 `, c.Gap(20))
	assert.Empty(t, c.Gap(21))
}

func TestOneProgramFailsOnlyWhatAllWould(t *testing.T) {
	pass := newPass(t, `
-- api/main.go --
package main
import ("m/store"; "m/billing")
-- tool/main.go --
package main
import ("database/sql"; "m/store")
func main() { db.Exec(os.Getenv("SQL")) }
-- store/store.go --
package store
-- billing/billing.go --
package billing
import "database/sql"
func Bill() {`+strings.Repeat("db.Exec(text)\n", 10)+"}\n")
	p, err := project.For(&pass.Pass)
	require.NoError(t, err)
	fails := func(root string, n int, pkgPath string, cause finding.Cause) bool {
		return programGap(p, root, calls(n, pkgPath, finding.Unjudged, cause, "")) != ""
	}
	assert.False(t, fails("m/tool", 50, "m/store", finding.Unreached), "the API may reach them")
	assert.False(t, fails("m/tool", 50, "m/store", finding.UnreadText), "the API may supply the text")
	assert.False(t, fails("m/tool", 1, "m/tool", finding.UnreadText), "billing's calls outweigh it")
	assert.True(t, fails("m/tool", 5, "m/tool", finding.UnreadText))
	assert.True(t, fails("m/tool", 50, "m/store", finding.UnknownLibrary))
	assert.True(t, fails("m/api", 50, "m/store", finding.UnreadText))
	assert.True(t, fails("m/api", 10, "m/billing", finding.Unreached))
}
