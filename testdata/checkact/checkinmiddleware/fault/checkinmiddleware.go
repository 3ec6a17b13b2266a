// The check is in middleware, and the act in the handler behind it.

package main

import (
	"database/sql"
	"log"
	"net/http"

	"github.com/gin-gonic/gin"
)

func quota(db *sql.DB) gin.HandlerFunc {
	return func(c *gin.Context) {
		var sent int
		if err := db.QueryRow("SELECT count(*) FROM faxes").Scan(&sent); err != nil || sent >= 100 {
			c.AbortWithStatus(http.StatusTooManyRequests)
			return
		}
		c.Next() // want `limit exceeded`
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
