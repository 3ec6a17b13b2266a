package heap

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestGarbageHasAFixedRoomUntilTheHeapIsLarge(t *testing.T) {
	for _, live := range []uint64{4 << 20, 16 << 20, 224 << 20} {
		assert.EqualValues(t, leastRoom, live*uint64(percentFor(live))/100, "%d bytes", live)
	}
	assert.Equal(t, percentFor(4<<20), percentFor(0))
	assert.Equal(t, leastPercent, percentFor(1<<30))
}
