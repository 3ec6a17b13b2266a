package catalog

// lockers describes distributed locks, and any library whose names say that it is a lock.
var lockers = register(&Library{
	Paths:   []string{"github.com/go-redsync/redsync", "github.com/bsm/redislock"},
	Default: Step, Misses: []string{"ErrNotObtained", "ErrFailed", "ErrLocked"},
	Funcs: map[string]Func{
		"Lock LockContext TryLock TryLockContext Obtain ObtainMulti Acquire": {Action: Lock, Flags: Distributed},
		"Unlock UnlockContext Release":                                       does(Unlock),
		"WithLock":                                                           {Action: Locked, Flags: Distributed},
		"NewMutex NewLocker":                                                 step(Arguments),
	},
})

func init() {
	register(&Library{
		Paths: []string{
			"go.etcd.io/etcd/client/concurrency", "go.etcd.io/etcd/clientv3/concurrency", "github.com/coreos/etcd/clientv3/concurrency",
		},
		Default: Step, Misses: lockers.Misses, Funcs: lockers.Funcs, PerSession: true,
	})
}
