package parallel_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/internal/parallel"
)

func TestMapKeepsTheOrder(t *testing.T) {
	require.Equal(t, []string{"3", "1", "2", "5", "4"}, parallel.Map([]int{3, 1, 2, 5, 4}, strconv.Itoa))
	require.Empty(t, parallel.Map(nil, strconv.Itoa))
}

func TestMapPanicsInItsCaller(t *testing.T) {
	require.PanicsWithValue(t, "second", func() {
		parallel.Map([]string{"", "second", ""}, func(cause string) bool {
			if cause != "" {
				panic(cause)
			}
			return true
		})
	})
}
