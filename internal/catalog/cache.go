package catalog

// caches describes key-value caches, and any library whose names say that it is one.
var caches = register(&Library{
	Paths: []string{
		"github.com/patrickmn/go-cache", "github.com/hashicorp/golang-lru/", "github.com/dgraph-io/ristretto", "github.com/allegro/bigcache",
		"github.com/jellydator/ttlcache", "github.com/bluele/gcache", "github.com/coocood/freecache", "github.com/orcaman/concurrent-map",
	},
	Store: Keys, InProcess: true, Default: Step, Misses: []string{"ErrEntryNotFound", "ErrNotFound", "KeyNotFoundError"},
	Funcs: map[string]Func{
		"Get Peek GetString GetInt GetInt64 GetBytes GetWithExpiration": access(Get, MissIsError),
		"Has Contains Exists": access(Get, Counts),

		"Set SetDefault SetWithTTL SetWithExpire SetString SetInt SetInt64 SetBytes Put Cache.Add LRU.Add": access(Set, 0),
		"cache.Add SetIfAbsent SetNX ContainsOrAdd PeekOrAdd GetOrSet":                                     access(Claim, 0),

		"Increment IncrementInt IncrementInt64 Increase Incr": add(+1, 0),
		"Decrement DecrementInt DecrementInt64 Decrease Decr": add(-1, 0),
		"Delete Del Remove": access(Delete, 0), "Pop GetAndDelete": access(Take, 0),
	},
})
