package interp

import (
	"slices"
	"sync"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/link"
	"github.com/racevet/racevet/internal/trace"
)

// scratch is the memory that a machine needs only while it runs. One machine hands it on to the next,
// since the collector would otherwise take as long as the interpreter.
type scratch struct {
	// atoms gives the meaning of each variable, from 1.
	atoms   []atom
	related map[atomKey]cond.Cond
	terms   map[*Value]*trace.Term
	// runs has an element for each function, by its index. followed lists the functions whose element is in use.
	runs     []runs
	followed []*link.Function
	// reads counts the reads of shared memory by each instruction.
	reads map[*flow.Instr]int
	// targets remembers targetsOf, and detached the functions that have a task.
	targets  map[*Value][]*Value
	detached map[*link.Function]bool
	// crowds holds the index of a typical target for each call that has had too many.
	crowds map[crowdSite]int
	// conds lists the places that hold the conditions which the trace keeps.
	conds []*cond.Cond
	// frames holds a frame for each depth of calls.
	frames []*frame
	depth  int
}

// runs is what a trace has done with one function.
type runs struct {
	// entered counts its runs, and passed those within middleware and goroutines, which do not show all that it does.
	entered, passed int
	history
}

var scratches = sync.Pool{New: func() any {
	return &scratch{
		related: map[atomKey]cond.Cond{}, terms: map[*Value]*trace.Term{}, reads: map[*flow.Instr]int{},
		targets: map[*Value][]*Value{}, detached: map[*link.Function]bool{}, crowds: map[crowdSite]int{},
	}
}}

func takeScratch(functions int) *scratch {
	s := scratches.Get().(*scratch)
	s.atoms = append(s.atoms, atom{})
	s.runs = slices.Grow(s.runs[:0], functions)[:functions]
	return s
}

// release hands the scratch on. It must keep nothing of the run alive.
func (s *scratch) release() {
	clear(s.atoms)
	clear(s.related)
	clear(s.terms)
	clear(s.reads)
	clear(s.crowds)
	clear(s.targets)
	clear(s.detached)
	clear(s.conds)
	for _, fn := range s.followed {
		s.runs[fn.Index] = runs{}
	}
	s.followed = nil
	for _, f := range s.frames {
		f.reset(cap(f.registers), 0)
	}
	s.atoms, s.conds, s.depth = s.atoms[:0], s.conds[:0], 0
	scratches.Put(s)
}

// pushFrame gives an empty frame, which is free again after popFrame.
func (s *scratch) pushFrame(registers, edges int) *frame {
	if s.depth == len(s.frames) {
		s.frames = append(s.frames, new(frame))
	}
	f := s.frames[s.depth]
	f.reset(registers, edges)
	s.depth++
	return f
}

func (s *scratch) popFrame() { s.depth-- }

func (f *frame) reset(registers, edges int) {
	*f = frame{
		registers: append(f.registers[:0], make([]*Value, registers)...),
		edges:     append(f.edges[:0], make([]cond.Cond, edges)...),
		exits:     f.exits[:0],
	}
}
