package main

import (
	"log"
	"sync"
	"sync/atomic"

	"github.com/gin-gonic/gin"
)

var (
	mu                                  sync.Mutex
	open, grouped, used, chained, early atomic.Int64
)

func serial() gin.HandlerFunc {
	return func(c *gin.Context) {
		mu.Lock()
		defer mu.Unlock()
		c.Next()
	}
}

// With no call of Next, the handlers run after the lock is gone.
func brief(*gin.Context) {
	mu.Lock()
	defer mu.Unlock()
}

func main() {
	r := gin.Default()
	r.POST("/open", func(*gin.Context) {
		if open.Load() < 10 {
			open.Add(1) // want `checkact: .*limit exceeded`
		}
	})
	r.POST("/early", brief, func(*gin.Context) {
		if early.Load() < 10 {
			early.Add(1) // want `checkact: .*limit exceeded`
		}
	})
	r.POST("/chained", serial(), func(*gin.Context) {
		if chained.Load() < 10 {
			chained.Add(1)
		}
	})
	r.Group("/a", serial()).Group("/b").POST("/grouped", func(*gin.Context) {
		if grouped.Load() < 10 {
			grouped.Add(1)
		}
	})
	admin := r.Group("/admin")
	admin.Use(gin.Logger(), serial())
	admin.POST("/used", func(*gin.Context) {
		if used.Load() < 10 {
			used.Add(1)
		}
	})
	log.Print(r.Run())
}
