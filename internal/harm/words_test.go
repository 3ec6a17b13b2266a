package harm

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWordsOfEveryStyle(t *testing.T) {
	for _, name := range []string{"seat_count", "SeatCount", "hall:seats:*", "VIPSeats", "Hall.freeSeats"} {
		assert.True(t, valuables.names(name), name)
	}
	for _, name := range []string{"", "seating", "unseated", "billboard"} {
		assert.False(t, valuables.names(name), name)
	}
}
