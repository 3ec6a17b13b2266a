// Nothing is cleared; stale entries go afterwards.

package syncmap

import "sync"

var tokens sync.Map

func Refresh(fresh map[string]string) {
	for token, user := range fresh {
		tokens.Store(token, user)
	}
	for token := range tokens.Range {
		if _, ok := fresh[token.(string)]; !ok {
			tokens.Delete(token)
		}
	}
}

func Valid(token string) bool {
	_, ok := tokens.Load(token)
	return ok
}
