// Package fixes holds the inputs of the mechanical cures. Each golden file is its input with all fixes applied.
//
// A comment "fix: KIND NAMES" marks the place of a cure that is offered, and "refuse: KIND NAMES" one that is not.
// The comment "other" marks the second position of the function's cure.
package fixes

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
