package driver

// A root's entry changes with any edit beneath it. But tracing takes most of a run, and does not depend on comments,
// white space or the baseline. So what the rules find in a program is cached a second time, by the shape of its code.
// In that record a position is the number of a place, and it is laid onto whichever line that place has now.

import (
	"github.com/racevet/racevet/internal/engine"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/rule"
	"github.com/racevet/racevet/internal/suppress"
)

// trace stands in for engine.Analyzer, which knows of one root only.
func (p *passes) trace() (*engine.Program, error) {
	code, roots, err := p.program()
	if err != nil || roots == nil {
		return nil, err
	}
	p.node.traced = true
	return engine.Analyze(p.node.project, code, roots)
}

func (p *passes) traceOnce() (*engine.Program, error) {
	result, err := p.run(engine.Analyzer)
	program, _ := result.(*engine.Program)
	return program, err
}

// judgement stands in for rule.Judging. It traces the program only if the cache has no record of it.
func (p *passes) judgement() (*rule.Judgement, error) {
	code, roots, err := p.program()
	if err != nil || roots == nil {
		return nil, err
	}
	a, n := p.attempt, p.node
	var key hasher
	key.digest(a.salt)
	key.text("record", a.fingerprints[n.project].program)
	key.text(roots...)
	places, notes := layouts{}, map[string]*suppress.Notes{}
	for _, blob := range code {
		layout, err := blob.Layout()
		if err != nil {
			return nil, err
		}
		key.digest(layout.Shape)
		places[blob.Path], notes[blob.Path] = layout, layout.Notes
	}

	j := &rule.Judgement{Notes: notes, Trace: p.traceOnce}
	if a.cache.getGob(key.sum(), &j.Record) {
		j.Record = j.Moved(places.spell)
	} else {
		program, err := p.traceOnce()
		if err != nil {
			return nil, err
		}
		j = rule.JudgementOf(program)
	}
	p.remember = func() error {
		if !n.traced || !a.cache.enabled() {
			return nil
		}
		record, ok := places.number(j.Record)
		if !ok {
			return nil
		}
		return a.cache.putGob(key.sum(), record)
	}
	return j, nil
}

// layouts holds those of a program's packages, by import path.
type layouts map[string]*flow.Layout

// number gives a record in which the Line of each position is the number of its place. It fails if some position is no place.
func (l layouts) number(record rule.Record) (numbered rule.Record, ok bool) {
	known, ok := map[finding.Pos]finding.Pos{{}: {}}, true
	indexed := map[string]bool{}
	numbered = record.Moved(func(pos finding.Pos) finding.Pos {
		if layout := l[pos.Package]; layout != nil && !indexed[pos.Package] {
			indexed[pos.Package] = true
			for id := range layout.Places {
				known[layout.Pos(pos.Package, flow.PlaceID(id))] = finding.Pos{Package: pos.Package, Line: id}
			}
		}
		number, isPlace := known[pos]
		ok = ok && isPlace
		return number
	})
	return numbered, ok
}

// spell undoes what number does to a position.
func (l layouts) spell(number finding.Pos) finding.Pos {
	if number == (finding.Pos{}) {
		return number
	}
	return l[number.Package].Pos(number.Package, flow.PlaceID(number.Line))
}
