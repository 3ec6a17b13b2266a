package interp

import (
	"sync"
	"sync/atomic"
)

// Nearly all that a run allocates dies with it. Left to the collector, that would take as long as the interpreter,
// since each collection looks through every finished trace. So a run takes its values and cells from an arena,
// which later runs use again. A finished trace must therefore hold no pointer into it: see freeze.go.

// arena holds the heap of one run.
type arena struct {
	values  slab[Value]
	lists   slab[*Value]
	notes   slab[note]
	cells   slab[Cell]
	fields  slab[*Cell]
	objects slab[object]

	// users counts the run itself, the tasks that it has launched, and the arenas of those.
	users atomic.Int32
	// parent is the arena of the run that has launched this one, or nil.
	parent *arena
}

// The chunks that no arena holds.
var spareValues, spareLists, spareNotes, spareCells, spareFields, spareObjects sync.Pool

// newArena makes the arena of a task's run. The heap of a run that wires stays in use, so that is left to the collector.
func newArena(task *Task) *arena {
	a := &arena{parent: task.heap}
	task.heap = nil
	if a.users.Add(1); task.Wires {
		a.users.Add(1)
		return a
	}
	a.values.spare, a.lists.spare, a.notes.spare = &spareValues, &spareLists, &spareNotes
	a.cells.spare, a.fields.spare, a.objects.spare = &spareCells, &spareFields, &spareObjects
	return a
}

// leave says that one user is done. The last frees the arena. a may be nil.
func (a *arena) leave() {
	if a == nil || a.users.Add(-1) > 0 {
		return
	}
	a.values.free()
	a.lists.free()
	a.notes.free()
	a.cells.free()
	a.fields.free()
	a.objects.free()
	a.parent.leave()
}

const chunkLength = 512

// slab hands out zeroed items of one type.
type slab[T any] struct {
	// spare supplies the chunks. Without it, each item is allocated alone.
	spare  *sync.Pool
	chunks []*[chunkLength]T
	// left is the number of items at the end of the last chunk that are not handed out yet.
	left int
}

// take gives n items.
func (s *slab[T]) take(n int) []T {
	if n == 0 {
		return nil
	}
	if n > s.left {
		if s.spare == nil || n > chunkLength {
			return make([]T, n)
		}
		chunk, _ := s.spare.Get().(*[chunkLength]T)
		if chunk == nil {
			chunk = new([chunkLength]T)
		} else {
			clear(chunk[:])
		}
		s.chunks, s.left = append(s.chunks, chunk), chunkLength
	}
	from := chunkLength - s.left
	s.left -= n
	return s.chunks[len(s.chunks)-1][from : from+n : from+n]
}

// one gives a single item.
func (s *slab[T]) one() *T { return &s.take(1)[0] }

// copyOf gives a copy of some items.
func (s *slab[T]) copyOf(items []T) []T {
	own := s.take(len(items))
	copy(own, items)
	return own
}

// extend is append.
func (s *slab[T]) extend(items []T, item T) []T {
	if len(items) == cap(items) {
		items = append(s.take(max(2, 2*len(items)))[:0], items...)
	}
	return append(items, item)
}

func (s *slab[T]) free() {
	for _, chunk := range s.chunks {
		s.spare.Put(chunk)
	}
	s.chunks, s.left = nil, 0
}

// NewValue gives a copy of v in the run's arena.
func (m *Machine) NewValue(v Value) *Value {
	own := m.arena.values.one()
	*own = v
	return own
}
