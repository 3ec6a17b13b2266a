// Command serve runs the five services over HTTP on scratch stores, in their fixed or their broken forms.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/racevet/racevet/reference/internal/site"
	"github.com/racevet/racevet/reference/internal/stores"
)

func main() {
	addr := flag.String("addr", "127.0.0.1:8080", "listen on this `address`")
	faulty := flag.Bool("broken", false, "serve the broken forms")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, *addr, *faulty)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, addr string, faulty bool) (err error) {
	target := stores.Targets()[0]
	s, err := site.Open(ctx, target)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	handler, err := start(ctx, s, faulty)
	if err != nil {
		return err
	}

	server := &http.Server{Addr: addr, Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	failed := make(chan error, 1)
	go func() { failed <- server.ListenAndServe() }()
	log.Printf("serving http://%s on %s", addr, target)
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return server.Shutdown(context.WithoutCancel(ctx))
	}
}
