package flow_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/internal/flow"
)

func TestFactCarriesEachPackageOnceAndCompressed(t *testing.T) {
	words := slices.Repeat([]string{"the same words"}, 1000)
	// send encodes and decodes a package's fact, as go vet does between two processes.
	send := func(path string, imports ...*flow.Fact) *flow.Fact {
		own, err := (&flow.Package{Path: path, Layout: new(flow.Layout), Mutated: words}).Encode()
		require.NoError(t, err)
		sent, err := (&flow.Fact{Own: own, Imports: imports}).GobEncode()
		require.NoError(t, err)
		require.Less(t, len(sent), len(own.Data))
		received := new(flow.Fact)
		require.NoError(t, received.GobDecode(sent))
		require.Equal(t, path, received.Own.Path)
		return received
	}
	base := send("base")
	var paths []string
	for _, blob := range send("top", send("left", base), send("right", base)).Blobs() {
		pkg, err := blob.Decode()
		require.NoError(t, err)
		require.Equal(t, words, pkg.Mutated)
		paths = append(paths, pkg.Path)
	}
	require.Equal(t, []string{"base", "left", "right", "top"}, paths)
}
