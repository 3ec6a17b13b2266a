package main

import (
	"context"
	"log"
	"sync"
	"sync/atomic"

	"github.com/hibiken/asynq"
)

var (
	mu                  sync.Mutex
	open, typed, locked atomic.Int64
)

type mailer struct{}

func (mailer) ProcessTask(context.Context, *asynq.Task) error {
	if typed.Load() < 10 {
		typed.Add(1) // want `checkact: .*limit exceeded`
	}
	return nil
}

func main() {
	mux := asynq.NewServeMux()
	mux.Handle("typed", mailer{})
	mux.HandleFunc("open", func(context.Context, *asynq.Task) error {
		if open.Load() < 10 {
			open.Add(1) // want `checkact: .*limit exceeded`
		}
		return nil
	})
	mux.HandleFunc("locked", func(context.Context, *asynq.Task) error {
		mu.Lock()
		defer mu.Unlock()
		if locked.Load() < 10 {
			locked.Add(1)
		}
		return nil
	})
	log.Print(asynq.NewServer(asynq.RedisClientOpt{}, asynq.Config{}).Run(mux))
}
