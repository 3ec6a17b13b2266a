// The middleware holds a lock from its check until the handler has acted.

package main

import (
	"database/sql"
	"log"
	"net/http"
	"sync"

	"github.com/gin-gonic/gin"
)

var mu sync.Mutex

func quota(db *sql.DB) gin.HandlerFunc {
	return func(c *gin.Context) {
		mu.Lock()
		defer mu.Unlock()
		var sent int
		if err := db.QueryRow("SELECT count(*) FROM faxes").Scan(&sent); err != nil || sent >= 100 {
			c.AbortWithStatus(http.StatusTooManyRequests)
			return
		}
		c.Next()
	}
}

func main() {
	db, _ := sql.Open("mysql", "")
	router := gin.New()
	router.POST("/faxes", quota(db), func(c *gin.Context) {
		db.Exec("INSERT INTO faxes (body) VALUES (?)", c.PostForm("body"))
	})
	log.Fatal(router.Run())
}
