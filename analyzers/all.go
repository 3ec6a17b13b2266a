// Package analyzers lists racevet's rules.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/analyzers/loopreturn"
)

// All returns the rules that every driver runs.
func All() []*analysis.Analyzer {
	return []*analysis.Analyzer{loopreturn.Analyzer}
}
