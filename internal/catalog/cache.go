package catalog

import "strings"

// caches describes key-value caches, and any library whose names say that it is one.
var caches = register(&Library{
	Paths: []string{
		"github.com/patrickmn/go-cache", "github.com/hashicorp/golang-lru/", "github.com/dgraph-io/ristretto", "github.com/allegro/bigcache",
		"github.com/jellydator/ttlcache", "github.com/bluele/gcache", "github.com/coocood/freecache", "github.com/orcaman/concurrent-map",
	},
	Store: Keys, InProcess: true, Default: Step, Misses: []string{"ErrEntryNotFound", "ErrNotFound", "KeyNotFoundError"},
	Match: func(_, name string) (Func, bool) { // go-cache has a pair for each numeric type
		if strings.HasPrefix(name, "Decr") {
			return add(-1, 0), true
		}
		return add(+1, 0), strings.HasPrefix(name, "Incr")
	},
	Funcs: map[string]Func{
		"Get Peek GetString GetInt GetInt64 GetBytes GetWithExpiration": access(Get, MissIsError),
		"Has Contains Exists": access(Get, Counts),

		"Set SetDefault SetWithTTL SetWithExpire SetString SetInt SetInt64 SetBytes Put Replace Cache.Add LRU.Add": access(Set, 0),

		"ContainsOrAdd PeekOrAdd GetOrSet": access(Claim, TrueIfLost), "cache.Add SetIfAbsent SetNX": access(Claim, 0),

		"Delete Del Remove": access(Delete, 0), "Pop GetAndDelete": access(Take, 0),
	},
})
