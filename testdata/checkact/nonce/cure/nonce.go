// LoadOrStore names the winner.

package nonce

import "sync"

var seen sync.Map

func Fresh(nonce string) bool {
	_, replay := seen.LoadOrStore(nonce, struct{}{})
	return !replay
}
