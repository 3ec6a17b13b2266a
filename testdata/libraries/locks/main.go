package main

import (
	"context"
	"database/sql"
	"net/http"
	"os"

	"github.com/moby/locker"
	"github.com/sasha-s/go-deadlock"
	"github.com/sourcegraph/conc"
	"go.uber.org/atomic"
	"golang.org/x/sync/semaphore"
	"k8s.io/utils/keymutex"
)

var (
	db *sql.DB

	checked  deadlock.Mutex
	named    = locker.New()
	hashed   = keymutex.NewHashed(8)
	one, few = semaphore.NewWeighted(1), semaphore.NewWeighted(4)

	spawned atomic.Int64
)

func boats(key string) {
	checked.Lock()
	defer checked.Unlock()
	var n int
	if err := db.QueryRow("SELECT count(*) FROM boats WHERE owner = $1", key).Scan(&n); err == nil && n < 3 {
		db.Exec("INSERT INTO boats (owner) VALUES ($1)", key)
	}
}

func carts(key string) {
	named.Lock(key)
	defer named.Unlock(key)
	var n int
	if err := db.QueryRow("SELECT count(*) FROM carts WHERE owner = $1", key).Scan(&n); err == nil && n < 3 {
		db.Exec("INSERT INTO carts (owner) VALUES ($1)", key)
	}
}

func drums(key string) {
	hashed.LockKey(key)
	defer hashed.UnlockKey(key)
	var n int
	if err := db.QueryRow("SELECT count(*) FROM drums WHERE owner = $1", key).Scan(&n); err == nil && n < 3 {
		db.Exec("INSERT INTO drums (owner) VALUES ($1)", key)
	}
}

func forks(key string) {
	one.Acquire(context.Background(), 1)
	defer one.Release(1)
	var n int
	if err := db.QueryRow("SELECT count(*) FROM forks WHERE owner = $1", key).Scan(&n); err == nil && n < 3 {
		db.Exec("INSERT INTO forks (owner) VALUES ($1)", key)
	}
}

func gongs(key string) {
	few.Acquire(context.Background(), 1)
	defer few.Release(1)
	var n int
	if err := db.QueryRow("SELECT count(*) FROM gongs WHERE owner = $1", key).Scan(&n); err == nil && n < 3 {
		db.Exec("INSERT INTO gongs (owner) VALUES ($1)", key) // want `checkact: .*limit exceeded`
	}
}

func main() {
	db, _ = sql.Open("postgres", "")
	for path, take := range map[string]func(string){"/boats": boats, "/carts": carts, "/drums": drums, "/forks": forks, "/gongs": gongs} {
		http.HandleFunc(path, func(_ http.ResponseWriter, r *http.Request) { take(r.FormValue("owner")) })
	}
	var wg conc.WaitGroup
	for range os.Args {
		wg.Go(func() {
			if spawned.Load() < 10 {
				spawned.Inc() // want `checkact: .*limit exceeded`
			}
		})
	}
	wg.Wait()
}
