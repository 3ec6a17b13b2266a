// A sync.Map is cleared and refilled while tokens are looked up.

package syncmap

import "sync"

var tokens sync.Map

func Refresh(fresh map[string]string) {
	tokens.Clear() // want "clearrebuild"
	for token, user := range fresh {
		tokens.Store(token, user)
	}
}

func Valid(token string) bool {
	_, ok := tokens.Load(token)
	return ok
}
