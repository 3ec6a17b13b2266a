// Every route passes the locking middleware.

package middleware

import (
	"database/sql"
	"net/http"

	"racevet.test/fixtures/checkact/middleware/cure/store"
	"racevet.test/fixtures/checkact/middleware/cure/web"
)

func Routes(db *sql.DB) http.Handler {
	keys := web.Keys{Count: store.Keys{DB: db}.Count, Add: store.Keys{DB: db}.Add}
	mux := http.NewServeMux()
	mux.Handle("POST /keys", web.Serial(http.HandlerFunc(keys.Create)))
	mux.Handle("POST /v2/keys", web.Serial(http.HandlerFunc(keys.Create)))
	return mux
}
