package main

import (
	"log"
	"os"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

var racing, waiting, alone atomic.Int64

func main() {
	var g errgroup.Group
	var wg sync.WaitGroup
	for range os.Args {
		g.Go(func() error {
			if racing.Load() < 10 {
				racing.Add(1) // want `checkact: .*limit exceeded`
			}
			return nil
		})
		wg.Go(func() {
			if waiting.Load() < 10 {
				waiting.Add(1) // want `checkact: .*limit exceeded`
			}
		})
	}
	g.Go(func() error {
		if alone.Load() < 10 {
			alone.Add(1)
		}
		return nil
	})
	wg.Wait()
	log.Print(g.Wait())
}
