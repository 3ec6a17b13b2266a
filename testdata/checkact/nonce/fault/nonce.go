// A constant is stored, but both callers are told that they came first.

package nonce

import "sync"

var seen sync.Map

func Fresh(nonce string) bool {
	if _, replay := seen.Load(nonce); replay {
		return false
	}
	seen.Store(nonce, struct{}{}) // want "checkact.*used twice"
	return true
}
