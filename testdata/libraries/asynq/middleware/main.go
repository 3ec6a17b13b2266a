package main

import (
	"context"
	"log"
	"sync"
	"sync/atomic"

	"github.com/hibiken/asynq"
)

var (
	mu          sync.Mutex
	sent, built atomic.Int64
)

func serial(next asynq.Handler) asynq.Handler {
	return asynq.HandlerFunc(func(ctx context.Context, task *asynq.Task) error {
		mu.Lock()
		defer mu.Unlock()
		return next.ProcessTask(ctx, task)
	})
}

func send(context.Context, *asynq.Task) error {
	if sent.Load() < 10 {
		sent.Add(1)
	}
	return nil
}

func build(context.Context, *asynq.Task) error {
	if built.Load() < 10 {
		built.Add(1) // want `checkact: .*limit exceeded`
	}
	return nil
}

func main() {
	mail, mux := asynq.NewServeMux(), asynq.NewServeMux()
	mail.Use(serial)
	mail.HandleFunc("mail:send", send)
	mux.Handle("mail:", mail)
	mux.HandleFunc("report", build)
	log.Print(asynq.NewServer(asynq.RedisClientOpt{}, asynq.Config{}).Run(mux))
}
