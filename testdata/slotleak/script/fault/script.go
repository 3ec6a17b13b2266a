// The slot that a script took is lost on one of the handler's two failures.

package script

import (
	"io"
	"net/http"
	"os"

	"github.com/redis/go-redis/v9"
)

var take = redis.NewScript(`if tonumber(redis.call("GET", KEYS[1]) or "0") <= 0 then return 0 end redis.call("DECR", KEYS[1]) return 1`)

type Uploads struct{ RDB *redis.Client }

func (u Uploads) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, key := r.Context(), "uploads:"+r.FormValue("user")
	if ok, err := take.Run(ctx, u.RDB, []string{key}).Int(); err != nil || ok == 0 {
		http.Error(w, "no quota", http.StatusTooManyRequests)
		return
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		http.Error(w, "bad body", http.StatusBadRequest)
		return // want `without giving back .*\(orphan\)`
	}
	if err := os.WriteFile("upload", body, 0o600); err != nil {
		u.RDB.Incr(ctx, key)
		http.Error(w, "not saved", http.StatusInternalServerError)
	}
}
