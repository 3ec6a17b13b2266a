package main

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"

	"connectrpc.com/connect"
)

var (
	mu           sync.Mutex
	open, locked atomic.Int64
)

type (
	Ping    struct{}
	Service interface {
		Call(context.Context, *connect.Request[Ping]) (*connect.Response[Ping], error)
	}
	openService   struct{}
	lockedService struct{}
)

// newHandler has the shape of what protoc-gen-connect-go generates.
func newHandler(svc Service, opts ...connect.HandlerOption) (string, http.Handler) {
	call := connect.NewUnaryHandler("/ping/Call", svc.Call, connect.WithHandlerOptions(opts...))
	return "/ping/", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { call.ServeHTTP(w, r) })
}

func (openService) Call(context.Context, *connect.Request[Ping]) (*connect.Response[Ping], error) {
	if open.Load() < 10 {
		open.Add(1) // want `checkact: .*limit exceeded`
	}
	return nil, nil
}

func (lockedService) Call(context.Context, *connect.Request[Ping]) (*connect.Response[Ping], error) {
	if locked.Load() < 10 {
		locked.Add(1)
	}
	return nil, nil
}

func serial(next connect.UnaryFunc) connect.UnaryFunc {
	return func(ctx context.Context, req connect.AnyRequest) (connect.AnyResponse, error) {
		mu.Lock()
		defer mu.Unlock()
		return next(ctx, req)
	}
}

func main() {
	http.Handle(newHandler(openService{}))
	http.NewServeMux().Handle(newHandler(lockedService{}, connect.WithInterceptors(connect.UnaryInterceptorFunc(serial))))
}
