package store

import (
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
)

// A script is one actor's steps, in words. The actor stops at its first error, and acts only if its check saw no rival.
type script []string

func parse(text string) script { return strings.Fields(text) }

// A step is what a word of a script does.
type step struct {
	Op
	// touches names the row or the lock that it is about.
	touches string
	// checks marks the read on which the act depends, and acts the write that only one actor should make.
	checks, acts bool
	// pooled says that it is sent outside the transaction.
	pooled bool
}

const seats = "seats" // the rows that are counted, of which there are none at first

var steps = map[string]step{
	"begin":        {Op: Op{Kind: Begin}},
	"commit":       {Op: Op{Kind: Commit}},
	"rollback":     {Op: Op{Kind: Rollback}},
	"lock":         {Op: Op{Kind: Lock}, touches: "mutex", pooled: true},
	"rlock":        {Op: Op{Kind: Lock, Shared: true}, touches: "mutex", pooled: true},
	"unlock":       {Op: Op{Kind: Unlock}},
	"advisory":     {Op: Op{Kind: Lock, UntilCommit: true}, touches: "advisory"},
	"readOther":    {Op: Op{Kind: Read}},
	"writeOther":   {Op: Op{Kind: Write}},
	"lockParent":   {Op: Op{Kind: Read, RowLock: sqltext.ForUpdate}, touches: "parent"},
	"shareParent":  {Op: Op{Kind: Read, RowLock: sqltext.ForShare}, touches: "parent"},
	"updateParent": {Op: Op{Kind: Write}, touches: "parent"},
	"count":        {Op: Op{Kind: Read}, touches: seats, checks: true},
	"countShared":  {Op: Op{Kind: Read, RowLock: sqltext.ForShare}, touches: seats, checks: true},
	"lockAbsent":   {Op: Op{Kind: Read, RowLock: sqltext.ForUpdate, Absent: true}, touches: seats, checks: true},
	"insert":       {Op: Op{Kind: Write, Inserts: true}, touches: seats, acts: true},
	"insertPooled": {Op: Op{Kind: Write, Inserts: true}, touches: seats, acts: true, pooled: true},
	"insertUnique": {Op: Op{Kind: Write, Inserts: true}, touches: seats, acts: true},
	"upsertUnique": {Op: Op{Kind: Write, Inserts: true, Upsert: true}, touches: seats, acts: true},
	"load":         {Op: Op{Kind: Read}, touches: "row", checks: true},
	"loadLocked":   {Op: Op{Kind: Read, RowLock: sqltext.ForUpdate}, touches: "row", checks: true},
	"save":         {Op: Op{Kind: Write}, touches: "row", acts: true},
	"saveIfSame":   {Op: Op{Kind: Write}, touches: "row", acts: true},
}

func relate(word, rivals string) (r Relation) {
	own, other := steps[word], steps[rivals]
	switch {
	case own.touches == "" || own.touches != other.touches:
		return 0
	case own.Kind == Lock:
		return SameLock
	case strings.HasSuffix(word, "Unique") && other.Inserts:
		return Collides
	case own.touches == seats && own.Kind == Read && other.Inserts:
		return Changes | Phantom
	case own.touches == seats:
		return 0
	case other.Kind == Write && word == "saveIfSame":
		return SameRow | Changes | Unmatches
	case other.Kind == Write:
		return SameRow | Changes
	}
	return SameRow
}

func failed(results []Result) bool {
	return slices.ContainsFunc(results, func(r Result) bool { return r.Failed })
}

func (s script) actor(rival script, level sqltext.Isolation) Actor {
	a := Actor{Fails: failed}
	tx, lock := None, None
	for i, word := range s {
		step, known := steps[word]
		if !known {
			panic("no such step: " + word)
		}
		if step.Span = tx; step.pooled {
			step.Span = None
		}
		switch step.Kind {
		case Begin:
			step.Isolation, tx = level, i
		case Commit, Rollback:
			tx = None
		case Lock:
			lock = i
		case Unlock:
			step.Span = lock
		default:
		}
		against := make([]Relation, len(rival))
		for j, other := range rival {
			against[j] = relate(word, other)
		}
		a.Ops, a.Against = append(a.Ops, step.Op), append(a.Against, against)
	}
	check := slices.IndexFunc(s, func(word string) bool { return steps[word].checks })
	a.Happens = func(op int, results []Result) bool {
		return !failed(results) && (!steps[s[op]].acts || results[check].Saw == 0)
	}
	return a
}

// acted reports whether the script's act was committed.
func (s script) acted(results []Result) bool {
	return results[slices.IndexFunc(s, func(word string) bool { return steps[word].acts })].Durable != 0
}

// A database is an engine, with the level that transactions ask for.
type database struct {
	name   string
	engine schema.Engine
	level  sqltext.Isolation
}

func (d database) model(a, b script) *Model {
	return &Model{Actors: [2]Actor{a.actor(b, d.level), b.actor(a, d.level)}, Engine: d.engine}
}

// An outcome is the worst that any order of two scripts does.
type outcome string

const (
	clean   outcome = "ok"    // one acts, and neither meets an error
	refused outcome = "error" // one may fail, and the data stays right
	damaged outcome = "BOTH"  // both act
)

func worst(m *Model, a, b script) outcome {
	result := clean
	for run := range m.Orders() {
		if a.acted(run.Results[0]) && b.acted(run.Results[1]) {
			return damaged
		}
		if failed(run.Results[0]) || failed(run.Results[1]) {
			result = refused
		}
	}
	return result
}
