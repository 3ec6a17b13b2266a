// Middleware commits after the handler has given its lock back.

package middlewaretx

import (
	"net/http"
	"time"

	"github.com/bsm/redislock"
	"github.com/gin-gonic/gin"
	"gorm.io/gorm"
)

func transact(db *gorm.DB) gin.HandlerFunc {
	return func(c *gin.Context) {
		tx := db.Begin()
		defer tx.Rollback()
		c.Set("tx", tx)
		c.Next()
		tx.Commit()
	}
}

func exclude(locks *redislock.Client) gin.HandlerFunc {
	return func(c *gin.Context) {
		lock, err := locks.Obtain(c, "cabins", time.Minute, nil) // want `before the transaction of middlewaretx.transact commits.*limit exceeded`
		if err != nil {
			c.AbortWithStatus(http.StatusConflict)
			return
		}
		defer lock.Release(c)
		c.Next()
	}
}

type Cabin struct {
	ID    int
	Guest string
}

func book(c *gin.Context) {
	tx := c.MustGet("tx").(*gorm.DB)
	var let int64
	if err := tx.Model(&Cabin{}).Count(&let).Error; err != nil || let >= 6 {
		c.AbortWithStatus(http.StatusConflict)
		return
	}
	tx.Create(&Cabin{Guest: c.PostForm("guest")})
}

func Routes(router *gin.Engine, db *gorm.DB, locks *redislock.Client) {
	router.POST("/cabins", transact(db), exclude(locks), book)
}
