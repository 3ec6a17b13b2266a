package checkact

import (
	"testing"

	"github.com/racevet/racevet/internal/ruletest"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, Analyzer) }

func TestFollowingACureEndsTheFinding(t *testing.T) { ruletest.Run(t, Analyzer, "./cures/...") }

func TestStrict(t *testing.T) { ruletest.RunStrict(t, Analyzer) }
