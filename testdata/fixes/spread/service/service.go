package service

import (
	"sync"

	"racevet.test/fixtures/fixes/spread/model"
)

type Service struct {
	Accounts *model.Repository
	Resolve  func(name string) int
	Sizer    interface{ Size(name string) int }
	Rater    interface{ Rate(name string) int }

	ids, sizes, rates, costs map[string]int
	quotes                   chan quote

	mu, labelMu sync.Mutex
	name, label string
}

func (s *Service) Close(id uint) error {
	a, err := s.Accounts.Get(id)
	if err != nil {
		return err
	}
	a.State = "closed"
	return s.Accounts.DB.Save(a).Error // fix: named-columns credits
}

func (s *Service) HookInOtherPackage(id uint) error {
	a, err := s.Accounts.Get(id)
	if err != nil {
		return err
	}
	return s.Accounts.DB.Save(a).Error // refuse: named-columns edits
}

func (s *Service) IDs() map[string]int {
	if s.ids == nil {
		s.ids = map[string]int{}    // refuse: publish-last
		s.ids["a"] = s.Resolve("a") // other
	}
	return s.ids
}

func (s *Service) Sizes() map[string]int {
	if s.sizes == nil {
		s.sizes = map[string]int{}       // refuse: publish-last
		s.sizes["a"] = s.Sizer.Size("a") // other
	}
	return s.sizes
}

func (s *Service) Rates() map[string]int {
	if s.rates == nil {
		s.rates = map[string]int{}       // fix: publish-last
		s.rates["a"] = s.Rater.Rate("a") // other
	}
	return s.rates
}

type quote struct{ answer chan int }

type quoter interface{ ask() int }

func (s *Service) ask() int {
	q := quote{make(chan int)}
	s.quotes <- q
	return <-q.answer
}

func (s *Service) Quote() {
	for q := range s.quotes {
		q.answer <- len(s.Costs(s))
	}
}

func (s *Service) Costs(from quoter) map[string]int {
	if s.costs == nil {
		s.costs = map[string]int{} // refuse: publish-last
		s.costs["a"] = from.ask()  // other
	}
	return s.costs
}

func (s *Service) LockInOtherFile(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.name = name // refuse: reset-derived label=""
}
