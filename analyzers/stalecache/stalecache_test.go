package stalecache

import (
	"testing"

	"github.com/racevet/racevet/internal/ruletest"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, Analyzer) }
