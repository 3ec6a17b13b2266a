// Package stacks reads the runtime's tracebacks: whose a goroutine is, what it waits for, and where.
//
// A goroutine's owner is a profiler label. The runtime copies labels to each goroutine that a labelled one starts,
// so the owner is known in code that has dropped its context, and after the parent goroutine has ended.
package stacks

import (
	"bytes"
	"context"
	"os"
	"runtime"
	"runtime/metrics"
	"runtime/pprof"
	"strconv"
	"strings"
	"sync"
)

const ownerPrefix = "racetest-actor-"

// State is what a goroutine is doing.
type State int

// The states.
const (
	Running   State = iota
	Outside         // waits for the network, or sleeps
	OnLock          // waits for a mutex, or a sync.Cond
	OnGroup         // waits for a sync.WaitGroup
	OnChannel       // waits for a channel, which may be a timer's
)

// Goroutine is one entry of a traceback.
type Goroutine struct {
	ID, Owner int // Owner is 0 if there is none
	State     State
	// Reason is the runtime's word for the state, such as "sync.Mutex.Lock".
	Reason string
	frames string
}

// ShowOwners makes the runtime print labels in tracebacks, which Go 1.26 does only on request.
func ShowOwners() error {
	const setting = "tracebacklabels=1"
	settings := os.Getenv("GODEBUG")
	if strings.HasSuffix(settings, setting) {
		return nil
	}
	return os.Setenv("GODEBUG", strings.TrimPrefix(settings+","+setting, ","))
}

// Own gives the calling goroutine, and all that it starts, an owner. The context keeps the label through a pprof.Do.
func Own(ctx context.Context, owner int) context.Context {
	ctx = pprof.WithLabels(ctx, pprof.Labels("racetest", ownerPrefix+strconv.Itoa(owner)))
	pprof.SetGoroutineLabels(ctx)
	return ctx
}

// Self returns the calling goroutine, without its frames.
func Self() Goroutine {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	header, _, _ := bytes.Cut((*buffer)[:runtime.Stack(*buffer, false)], []byte("\n"))
	return parse(string(header))
}

var buffers = sync.Pool{New: func() any { return new(make([]byte, 1<<16)) }}

// All returns every other goroutine, as of one instant. Only those with an owner keep their frames.
func All() []Goroutine {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	n := runtime.Stack(*buffer, true)
	for ; n == len(*buffer); n = runtime.Stack(*buffer, true) {
		*buffer = make([]byte, 2*n)
	}
	var all []Goroutine
	for entry := range bytes.SplitSeq((*buffer)[:n], []byte("\n\n")) {
		header, frames, _ := bytes.Cut(entry, []byte("\n"))
		g := parse(string(header))
		if g.Owner != 0 {
			g.frames = string(frames)
		}
		all = append(all, g)
	}
	return all[1:]
}

// Created counts the goroutines that the process has ever started.
func Created() uint64 {
	sample := []metrics.Sample{{Name: "/sched/goroutines-created:goroutines"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// parse reads the first line of an entry:
//
//	goroutine 7 [chan receive, 2 minutes labels:{"racetest": "racetest-actor-3"}]:
func parse(header string) Goroutine {
	g := Goroutine{ID: numberAfter(header, "goroutine "), Owner: numberAfter(header, ownerPrefix)}
	_, g.Reason, _ = strings.Cut(header, "[")
	for _, end := range []string{"]", ",", " labels:", " ("} {
		g.Reason, _, _ = strings.Cut(g.Reason, end)
	}
	switch {
	case g.Reason == "IO wait", g.Reason == "sleep":
		g.State = Outside
	case g.Reason == "sync.WaitGroup.Wait":
		g.State = OnGroup
	case strings.HasPrefix(g.Reason, "sync."):
		g.State = OnLock
	case strings.HasPrefix(g.Reason, "chan "), g.Reason == "select", g.Reason == "coroutine":
		g.State = OnChannel
	}
	return g
}

func numberAfter(text, prefix string) int {
	_, rest, _ := strings.Cut(text, prefix)
	n := 0
	for _, c := range rest {
		if c < '0' || c > '9' {
			break
		}
		n = 10*n + int(c-'0')
	}
	return n
}
