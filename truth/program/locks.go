package program

import "fmt"

const keyedMutex = `
func (s *service#) mutexOf(id int64) *sync.Mutex {
	mutex, _ := s.mutexes.LoadOrStore(id, &sync.Mutex{})
	return mutex.(*sync.Mutex)
}
`

const lease = `
var releaseScript# = redis.NewScript("if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end return 0")

func (s *service#) acquire(ctx context.Context, id int64) (func(), error) {
	key, token := fmt.Sprintf("p#:lease:%d", id), rand.Text()
	won, err := s.cache.SetNX(ctx, key, token, time.Minute).Result()
	if err != nil {
		return nil, err
	}
	if !won {
		return nil, errRefused#
	}
	return func() { releaseScript#.Run(ctx, s.cache, []string{key}, token) }, nil
}
`

// sessionLock takes the statements that lock and unlock.
const sessionLock = `
func (s *service#) acquire(ctx context.Context, id int64) (func(), error) {
	%s
	conn, err := pool.Conn(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := conn.ExecContext(ctx, %s); err != nil {
		conn.Close()
		return nil, err
	}
	return func() {
		conn.ExecContext(ctx, %s)
		conn.Close()
	}, nil
}
`

// lockDeclarations returns the service's fields and methods that the lock needs.
func (d Design) lockDeclarations() (field, methods string) {
	switch d.Lock {
	case Mutex:
		return "mutex sync.Mutex", ""
	case KeyedMutex:
		return "mutexes sync.Map", keyedMutex
	case Lease:
		return "", lease
	case MutexAndLease:
		return "mutex sync.Mutex", lease
	case SessionLock:
		pool := either(d.Library == Gorm, "pool, err := s.db.DB()\nif err != nil {\nreturn nil, err\n}", "pool := s.db")
		if d.Engine == Postgres {
			return "", fmt.Sprintf(sessionLock, pool, `"SELECT pg_advisory_lock(#, $1)", id`, `"SELECT pg_advisory_unlock(#, $1)", id`)
		}
		const name = `fmt.Sprintf("p#:%d", id)`
		return "", fmt.Sprintf(sessionLock, pool, `"SELECT GET_LOCK(?, 3600)", `+name, `"SELECT RELEASE_LOCK(?)", `+name)
	}
	return "", ""
}

// lock takes the lock until the function or the transaction ends. One on the check's own read needs no code here.
func (d Design) lock() string {
	const mutex = "s.mutex.Lock()\ndefer s.mutex.Unlock()"
	key := string(d.Key)
	acquire := lines("release, err := s.acquire(ctx, "+key+")", returnErr, "defer release()")
	parent := key + "s#"
	switch d.Lock {
	case Mutex:
		return mutex
	case KeyedMutex:
		return "mutex := s.mutexOf(" + key + ")\nmutex.Lock()\ndefer mutex.Unlock()"
	case Lease, SessionLock:
		return acquire
	case MutexAndLease:
		return lines(mutex, acquire)
	case AdvisoryLock:
		return d.finish(d.exec("SELECT pg_advisory_xact_lock(#, ?)", key), false)
	case ParentUpdate:
		return d.finish(d.exec("UPDATE "+parent+" SET touches = touches + 1 WHERE id = ?", key), false)
	case ParentForUpdate, ParentForShare:
		suffix, clause := d.locking(d.Lock)
		return lines("var locked int64", try(either(d.Library == Gorm,
			fmt.Sprintf(`q%s.Table(%q).Select("id").Where("id = ?", %s).Scan(&locked).Error`, clause, parent, key),
			d.scan("&locked", "SELECT id FROM "+parent+" WHERE id = ?"+suffix, key))))
	}
	return ""
}
