package atomic

import "sync/atomic"

type Gate struct {
	inside atomic.Int64
	older  int32
	prices atomic.Pointer[map[string]int]
	whole  atomic.Value
}

func (g *Gate) Enter() bool {
	if g.inside.Load() >= 10 {
		return false
	}
	g.inside.Add(1) // want `checkact: .*limit exceeded`
	return true
}

func (g *Gate) EnterOlder() bool {
	if atomic.LoadInt32(&g.older) >= 10 {
		return false
	}
	atomic.AddInt32(&g.older, 1) // want `checkact: .*limit exceeded`
	return true
}

func (g *Gate) EnterBySwap() bool {
	for {
		n := g.inside.Load()
		if n >= 10 {
			return false
		}
		if g.inside.CompareAndSwap(n, n+1) {
			return true
		}
	}
}

func (g *Gate) Prices(names []string) map[string]int {
	if prices := g.prices.Load(); prices != nil {
		return *prices
	}
	prices := map[string]int{}
	g.prices.Store(&prices) // want `lazyinit:`
	for i, name := range names {
		prices[name] = i
	}
	return prices
}

func (g *Gate) WholePrices(names []string) map[string]int {
	if prices, ok := g.whole.Load().(map[string]int); ok {
		return prices
	}
	prices := map[string]int{}
	for i, name := range names {
		prices[name] = i
	}
	g.whole.Store(prices)
	return prices
}
