package main

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/go-kratos/kratos/v2/middleware"
	"github.com/go-kratos/kratos/v2/transport/http"
)

var (
	mu           sync.Mutex
	open, locked atomic.Int64
)

type Request struct{}

func serial(next middleware.Handler) middleware.Handler {
	return func(ctx context.Context, req any) (any, error) {
		mu.Lock()
		defer mu.Unlock()
		return next(ctx, req)
	}
}

// register has the shape of what protoc-gen-go-http generates.
func register(s *http.Server, method func(context.Context, *Request) error) {
	s.Route("/").POST("/call", func(ctx http.Context) error {
		var in Request
		if err := ctx.Bind(&in); err != nil {
			return err
		}
		h := ctx.Middleware(func(ctx context.Context, req any) (any, error) { return nil, method(ctx, req.(*Request)) })
		out, err := h(ctx, &in)
		if err != nil {
			return err
		}
		return ctx.Result(200, out)
	})
}

func main() {
	register(http.NewServer(), func(context.Context, *Request) error {
		if open.Load() < 10 {
			open.Add(1) // want `checkact: .*limit exceeded`
		}
		return nil
	})
	register(http.NewServer(http.Middleware(serial)), func(context.Context, *Request) error {
		if locked.Load() < 10 {
			locked.Add(1)
		}
		return nil
	})
}
