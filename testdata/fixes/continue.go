// Package fixes holds the inputs of the mechanical cures. Each golden file is its input with all fixes applied.
//
// A comment "fix: KIND NAMES" marks the place of a cure that is offered, and "refuse: KIND NAMES" one that is not.
// A bar between names starts another cure at the same place.
// The comment "other" marks the second position of the function's cure.
package fixes

import (
	"io"
	"log"
	"sync"
)

func Skip(queues [][]int, use func([]int)) (n int, err error) {
	for _, q := range queues {
		switch len(q) {
		case 0:
			return n, nil // fix: continue
		}
		use(q)
	}
	return n, nil
}

func SkipWouldLoseCall(queues [][]int, done func() error) error {
	for _, q := range queues {
		if q == nil {
			return done() // refuse: continue
		}
	}
	return nil
}

func SkipWouldOrphanVariable(queues [][]int) int {
	for i, q := range queues {
		if q == nil {
			return i // refuse: continue
		}
	}
	return 0
}

func SkipInClosure(queues [][]int) {
	for range queues {
		func() {
			return // refuse: continue
		}()
	}
}

func SkipLogs(queues [][]int, use func([]int)) {
	for i := 0; i < len(queues); i++ {
		if queues[i] == nil {
			log.Printf("queue %d is empty", i)
			return // fix: continue
		}
		use(queues[i])
	}
}

func SkipWouldSpin(queues [][]int) {
	for i := 0; i < len(queues); {
		if queues[i] == nil {
			return // refuse: continue
		}
		i++
	}
}

func SkipWouldKeepLock(mu *sync.Mutex, queues [][]int) {
	for _, q := range queues {
		mu.Lock()
		if q == nil {
			return // refuse: continue
		}
		mu.Unlock()
	}
}

func SkipWouldHangWait(queues [][]int) {
	var running sync.WaitGroup
	running.Add(len(queues))
	for _, q := range queues {
		if q == nil {
			return // refuse: continue
		}
		go running.Done()
	}
	running.Wait()
}

func SkipWouldLeaveHole(queues [][]int) []*int {
	heads := make([]*int, len(queues))
	for i, q := range queues {
		if q == nil {
			return nil // refuse: continue
		}
		heads[i] = &q[0]
	}
	return heads
}

func SkipWouldChangeVerdict(queues [][]int) bool {
	for _, q := range queues {
		if q == nil {
			return false // refuse: continue
		}
	}
	return true
}

func SkipWouldCloseTwice(queues [][]int, done chan bool) {
	for _, q := range queues {
		if q == nil {
			close(done)
			return // refuse: continue
		}
	}
}

func SkipWouldOrphanImport(queues [][]int) int {
	for _, q := range queues {
		if q == nil {
			return io.SeekStart // refuse: continue
		}
	}
	return len(queues)
}

func SkipInInnerLoop(queues [][]int) {
	for _, q := range queues {
		for _, n := range q {
			if n == 0 {
				return // refuse: continue
			}
		}
	}
}

func SkipReports(queues map[string][]int, alarms chan<- string, use func([]int) error) error {
	for name, q := range queues {
		err := use(q)
		if err != nil {
			return err
		}
		if q == nil {
			alarms <- name + " is empty"
			return err // fix: continue
		}
		alarms <- name + " is done"
	}
	return nil
}

func SkipWouldAnswerTwice(queues map[string][]int, first chan<- string) {
	for name, q := range queues {
		if q == nil {
			first <- name
			return // refuse: continue
		}
	}
}

func SkipWouldDropError(queues [][]int, use func([]int) error) error {
	for _, q := range queues {
		err := use(q)
		if q == nil {
			return err // refuse: continue
		}
	}
	return nil
}
