package main

import (
	"os"
	"sync/atomic"

	"github.com/panjf2000/ants/v2"
)

var submitted, invoked, alone atomic.Int64

func main() {
	pool, _ := ants.NewPoolWithFunc(4, func(any) {
		if invoked.Load() < 10 {
			invoked.Add(1) // want `checkact: .*limit exceeded`
		}
	})
	for _, arg := range os.Args {
		pool.Invoke(arg)
		ants.Submit(func() {
			if submitted.Load() < 10 {
				submitted.Add(1) // want `checkact: .*limit exceeded`
			}
		})
	}
	ants.Submit(func() {
		if alone.Load() < 10 {
			alone.Add(1)
		}
	})
}
