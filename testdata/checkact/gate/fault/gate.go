// The middleware itself spends the code that it has tested.

package main

import (
	"crypto/rand"
	"log"
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/jmoiron/sqlx"
)

func authenticate(db *sqlx.DB) gin.HandlerFunc {
	return func(c *gin.Context) {
		var id int
		var code string
		err := db.QueryRow("SELECT id, code FROM users WHERE name = $1", c.GetHeader("User")).Scan(&id, &code)
		if err != nil || code != c.GetHeader("Code") {
			c.AbortWithStatus(http.StatusUnauthorized)
			return
		}
		db.Exec("UPDATE users SET code = $1 WHERE id = $2", rand.Text(), id) // want "used twice"
		c.Next()
	}
}

func main() {
	db, router := sqlx.MustOpen("postgres", ""), gin.New()
	router.GET("/vault", authenticate(db), func(c *gin.Context) { c.Status(http.StatusOK) })
	log.Fatal(router.Run())
}
