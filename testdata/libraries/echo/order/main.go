package main

import (
	"sync"
	"sync/atomic"

	"github.com/labstack/echo/v4"
)

var (
	mu          sync.Mutex
	early, late atomic.Int64
)

func serial(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		mu.Lock()
		defer mu.Unlock()
		return next(c)
	}
}

// A group's middleware stands only in front of the routes that are added after it.
func main() {
	e := echo.New()
	api := e.Group("/api")
	api.POST("/early", func(echo.Context) error {
		if early.Load() < 10 {
			early.Add(1) // want `checkact: .*limit exceeded`
		}
		return nil
	})
	api.Use(serial)
	api.POST("/late", func(echo.Context) error {
		if late.Load() < 10 {
			late.Add(1)
		}
		return nil
	})
	e.Start(":0")
}
