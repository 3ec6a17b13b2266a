package main

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
)

var (
	mu           sync.Mutex
	open, locked atomic.Int64
)

type (
	input  struct{}
	output struct{}
)

func main() {
	api := humago.New(http.NewServeMux(), huma.DefaultConfig("shop", "1"))
	huma.Post(api, "/open", func(context.Context, *input) (*output, error) {
		if open.Load() < 10 {
			open.Add(1) // want `checkact: .*limit exceeded`
		}
		return nil, nil
	})
	huma.Register(api, huma.Operation{Path: "/locked"}, func(context.Context, *input) (*output, error) {
		mu.Lock()
		defer mu.Unlock()
		if locked.Load() < 10 {
			locked.Add(1)
		}
		return nil, nil
	})
}
