package parallel_test

import (
	"math"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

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

func TestMapRunsOneAtATimeNearTheMemoryLimit(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(math.MaxInt64))

	// The first four items meet, which shows that four run at once, and then leave too little room.
	var met sync.WaitGroup
	met.Add(4)
	var running atomic.Int32
	atOnce := parallel.Map([]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, func(i int) int32 {
		if i < 4 {
			met.Done()
			met.Wait()
			debug.SetMemoryLimit(100 << 20)
			return 1
		}
		defer running.Add(-1)
		count := running.Add(1)
		time.Sleep(time.Millisecond)
		return count
	})
	require.Equal(t, slices.Repeat([]int32{1}, 10), atOnce)
}
