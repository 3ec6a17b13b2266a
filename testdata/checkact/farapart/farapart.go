// The check and the write are in two operations that only share a field.

package farapart

import "sync/atomic"

type Store struct{ level atomic.Int64 }

func (s *Store) report(name string) int64 {
	if name == "report" {
		return 0
	}
	return s.page(name)
}

func (s *Store) page(name string) int64 {
	if name == "page" {
		return 0
	}
	return s.row(name)
}

func (s *Store) row(name string) int64 {
	if name == "row" {
		return 0
	}
	return s.cell(name)
}

func (s *Store) cell(name string) int64 {
	if name == "cell" {
		return 0
	}
	return s.level.Load()
}

func (s *Store) Publish(name string) { s.level.Store(s.report(name) + 1) }
