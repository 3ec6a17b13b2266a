package main

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/cloudwego/hertz/pkg/app"
	"github.com/cloudwego/hertz/pkg/app/server"
)

var (
	mu           sync.Mutex
	open, locked atomic.Int64
)

func serial(ctx context.Context, c *app.RequestContext) {
	mu.Lock()
	defer mu.Unlock()
	c.Next(ctx)
}

func main() {
	h := server.Default()
	h.POST("/open", func(context.Context, *app.RequestContext) {
		if open.Load() < 10 {
			open.Add(1) // want `checkact: .*limit exceeded`
		}
	})
	h.Group("/admin", serial).POST("/locked", func(context.Context, *app.RequestContext) {
		if locked.Load() < 10 {
			locked.Add(1)
		}
	})
	h.Spin()
}
