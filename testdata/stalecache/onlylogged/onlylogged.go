// The label is only logged, and the sum is updated in place.

package onlylogged

import "log"

type Basket struct {
	label  string
	prices []int
	sum    int
	summed bool
}

func (b *Basket) Sum() int {
	if !b.summed {
		log.Printf("summing %s", b.label)
		for _, p := range b.prices {
			b.sum += p
		}
		b.summed = true
	}
	return b.sum
}

func (b *Basket) SetLabel(label string) { b.label = label }

func (b *Basket) Add(price int) {
	b.prices = append(b.prices, price)
	if b.summed {
		b.sum += price
	}
}
