// Every request shows its password to the middleware. One that changes the password has not used it up.

package main

import (
	"log"
	"net/http"

	"github.com/gin-gonic/gin"
	"github.com/jmoiron/sqlx"
)

func authenticate(db *sqlx.DB) gin.HandlerFunc {
	return func(c *gin.Context) {
		var id int
		var password string
		err := db.QueryRow("SELECT id, password FROM users WHERE name = $1", c.GetHeader("User")).Scan(&id, &password)
		if err != nil || password != c.GetHeader("Password") {
			c.AbortWithStatus(http.StatusUnauthorized)
			return
		}
		c.Set("user", id)
		c.Next()
	}
}

func main() {
	db, router := sqlx.MustOpen("postgres", ""), gin.New()
	router.POST("/password", authenticate(db), func(c *gin.Context) {
		db.Exec("UPDATE users SET password = $1 WHERE id = $2", c.PostForm("new"), c.MustGet("user"))
	})
	log.Fatal(router.Run())
}
