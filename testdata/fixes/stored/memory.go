package main

import (
	"fmt"
	"strconv"
	"sync"
)

func inMemory() {
	fmt.Println("continue calm:", total([][]int{{1}, {2}}))
	fmt.Println("continue rough:", total([][]int{{1}, {}, {2}}))

	fmt.Println("publish calm:", secondTry([]string{"1", "2"}))
	fmt.Println("publish rough:", secondTry([]string{"1", "x"}))

	s := new(sign)
	s.rename("a")
	fmt.Println("reset calm:", s.title(), s.title())
	s.rename("b")
	fmt.Println("reset rough:", s.title())

	m := new(meters)
	fmt.Println("load-or-store calm:", m.get("a") == m.get("a"), m.get("a") == m.get("b"))
}

func total(queues [][]int) (sum int) {
	for _, q := range queues {
		if len(q) == 0 {
			return sum // fix: continue
		}
		sum += q[0]
	}
	return sum
}

type numbers struct{ parsed map[string]int }

func (n *numbers) parse(texts []string) (map[string]int, error) {
	if n.parsed == nil {
		n.parsed = map[string]int{} // fix: publish-last
		for _, text := range texts {
			value, err := strconv.Atoi(text)
			if err != nil {
				return nil, err
			}
			n.parsed[text] = value // other
		}
	}
	return n.parsed, nil
}

func secondTry(texts []string) string {
	n := new(numbers)
	_, _ = n.parse(texts)
	parsed, err := n.parse(texts)
	return fmt.Sprint(parsed, err != nil)
}

type sign struct{ name, cached string }

func (s *sign) title() string {
	if s.cached == "" {
		s.cached = "to-" + s.name
	}
	return s.cached
}

func (s *sign) rename(name string) {
	s.name = name // fix: reset-derived cached=""
}

type meters struct{ byName sync.Map }

func (m *meters) get(name string) *int {
	if v, ok := m.byName.Load(name); ok { // other
		return v.(*int)
	}
	meter := new(int)
	m.byName.Store(name, meter) // fix: load-or-store
	return meter
}
