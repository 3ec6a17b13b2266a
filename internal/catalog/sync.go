package catalog

import "strings"

func init() {
	register(&Library{
		Paths:   []string{"sync", "github.com/sasha-s/go-deadlock", "github.com/puzpuzpuz/xsync"},
		Default: Pure,
		Funcs: map[string]Func{
			"Lock TryLock":   does(Lock),
			"RLock TryRLock": {Action: Lock, Flags: Shared},
			"Unlock RUnlock": does(Unlock),
			"Once.Do":        does(Once), "OnceFunc OnceValue OnceValues": does(OnceFunc),
			"WaitGroup.Go": does(Go), "Wait": does(Wait), "Cond.Wait": {Action: Wait, Flags: Releases},

			"Load": access(Get, Keyed), "Range Size": access(Get, 0), "Store": access(Set, Keyed),
			"Delete": access(Delete, Keyed), "Clear": access(Clear, 0),
			"LoadOrStore LoadOrCompute Compute CompareAndSwap CompareAndDelete": access(Claim, Keyed),
			"LoadAndDelete LoadAndStore Swap":                                   access(Take, Keyed),
		},
	})
	register(&Library{Paths: []string{"net/textproto"}, Funcs: map[string]Func{
		"Pipeline.StartRequest Pipeline.StartResponse": does(Lock), "Pipeline.EndRequest Pipeline.EndResponse": does(Unlock),
	}})
	register(&Library{Paths: []string{"sync/atomic", "go.uber.org/atomic"}, Default: Pure, Match: atomicFunc})
	register(&Library{Paths: []string{"golang.org/x/sync/errgroup", "github.com/sourcegraph/conc/"}, Default: Pure, Funcs: map[string]Func{
		"Go TryGo": does(Go), "Wait": does(Wait),
	}})
	register(&Library{Paths: []string{"golang.org/x/sync/singleflight"}, Default: Pure, Funcs: map[string]Func{
		"Do DoChan": {Action: Locked, Flags: Keyed},
	}})
	register(&Library{
		Paths:   []string{"golang.org/x/sync/semaphore", "github.com/moby/locker", "k8s.io/utils/keymutex"},
		Default: Pure,
		Funcs: map[string]Func{
			"Acquire TryAcquire Lock LockKey": does(Lock), "Release Unlock UnlockKey": does(Unlock), "NewWeighted": does(Semaphore),
		},
	})
	register(&Library{Paths: []string{"github.com/gogf/gf/v2/os/gmlock", "github.com/gogf/gf/v2/os/gmutex"}, Default: Pure, Funcs: map[string]Func{
		"Lock TryLock": {Action: Lock, Flags: Global}, "RLock TryRLock": {Action: Lock, Flags: Global | Shared},
		"Unlock RUnlock": {Action: Unlock, Flags: Global}, "LockFunc TryLockFunc": {Action: Locked, Flags: Global},
	}})
}

// atomicFunc covers the methods and their older forms, such as AddInt64, which take the address first.
func atomicFunc(_, name string) (Func, bool) {
	for prefix, f := range map[string]Func{
		"Load": access(Get, 0), "Store": access(Set, 0), "Swap": access(Take, 0), "CompareAndSwap": access(Claim, 0), "CAS": access(Claim, 0),
		"Add": add(+1, 0), "Inc": add(+1, 0), "Sub": add(-1, 0), "Dec": add(-1, 0),
	} {
		if strings.HasPrefix(name, prefix) {
			return f, true
		}
	}
	return Func{}, false
}
