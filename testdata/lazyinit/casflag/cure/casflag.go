// Once makes it wait.

package casflag

import "sync"

var once sync.Once

var squares [64]int

func Square(n int) int {
	once.Do(func() {
		for i := range squares {
			squares[i] = i * i
		}
	})
	return squares[n]
}
