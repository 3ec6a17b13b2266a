// Package sitetest gives tests a scratch site on each target in the environment.
package sitetest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/reference/internal/site"
	"github.com/racevet/racevet/reference/internal/stores"
)

// Each runs test as a subtest for each target.
func Each(t *testing.T, test func(*testing.T, *site.Site)) {
	t.Helper()
	for _, target := range stores.Targets() {
		t.Run(target.String(), func(t *testing.T) {
			s, err := site.Open(t.Context(), target)
			require.NoError(t, err)
			t.Cleanup(func() { require.NoError(t, s.Close()) })
			test(t, s)
		})
	}
}
