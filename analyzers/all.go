// Package analyzers lists racevet's rules.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/analyzers/checkact"
	"github.com/racevet/racevet/analyzers/clearrebuild"
	"github.com/racevet/racevet/analyzers/deferstate"
	"github.com/racevet/racevet/analyzers/fullupdate"
	"github.com/racevet/racevet/analyzers/lazyinit"
	"github.com/racevet/racevet/analyzers/lockowner"
	"github.com/racevet/racevet/analyzers/loopreturn"
	"github.com/racevet/racevet/analyzers/slotleak"
	"github.com/racevet/racevet/analyzers/splitwrite"
	"github.com/racevet/racevet/analyzers/stalecache"
	"github.com/racevet/racevet/analyzers/txlock"
)

// All returns the rules that every driver runs.
func All() []*analysis.Analyzer {
	return []*analysis.Analyzer{
		lazyinit.Analyzer,
		checkact.Analyzer,
		fullupdate.Analyzer,
		txlock.Analyzer,
		loopreturn.Analyzer,
		clearrebuild.Analyzer,
		stalecache.Analyzer,
		deferstate.Analyzer,
		splitwrite.Analyzer,
		slotleak.Analyzer,
		lockowner.Analyzer,
	}
}
