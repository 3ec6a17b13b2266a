// The loser of the swap goes on while the winner still fills.

package casflag

import "sync/atomic"

var started atomic.Bool

var squares [64]int

func Square(n int) int {
	if started.CompareAndSwap(false, true) { // want "half-built"
		for i := range squares {
			squares[i] = i * i
		}
	}
	return squares[n]
}
