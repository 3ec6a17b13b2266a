// A goroutine or a returned closure owns the slot, and a Once absorbs the second release.

package handedon

import (
	"errors"
	"sync"
	"sync/atomic"
)

type Gate struct {
	open   atomic.Int32
	served atomic.Int64
}

func (g *Gate) enter() (func(), error) {
	if g.open.Add(1) > 8 {
		g.open.Add(-1)
		return nil, errors.New("busy")
	}
	var once sync.Once
	return func() { once.Do(func() { g.open.Add(-1) }) }, nil
}

func (g *Gate) Run(work func() error) error {
	g.served.Add(1)
	leave, err := g.enter()
	if err != nil {
		return err
	}
	defer leave()
	if err := work(); err != nil {
		leave()
		return err
	}
	return nil
}

func (g *Gate) Spawn(work func(), announce func() error) error {
	leave, err := g.enter()
	if err != nil {
		return err
	}
	go func() {
		defer leave()
		work()
	}()
	if err := announce(); err != nil {
		return err
	}
	return nil
}
