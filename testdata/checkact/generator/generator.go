// One locked step is run several times. Its results decide only whether there is another run.
package generator

import "sync"

type Dice struct {
	mu    sync.Mutex
	state int
}

func (d *Dice) next() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	x := d.state + 7
	d.state = x
	return x
}

func (d *Dice) Roll(twice bool) int {
	if twice {
		if first := d.next(); first >= 3 {
			return first
		}
	}
	return d.next()
}
