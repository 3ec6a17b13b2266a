package schema

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/racevet/racevet/internal/sqltext"
)

// Set is the schema of a module. It is safe for concurrent use.
type Set struct {
	// inUse holds the engines that the program runs on; 0 if it does not show.
	inUse Engine
	read  func() *sources
	// tables memoizes lookUp: lookup to *answer.
	tables sync.Map
}

// sources is what the files leave once they are applied.
type sources struct {
	histories []*history
	// unread holds the files that define tables in a way that could not be read.
	unread []Unreadable
}

type lookup struct{ name, fromDir string }

type answer struct {
	table     *Table
	knowledge Knowledge
	// stray holds the keys that may be the table's, though no migration names it with them.
	stray []Key
}

// New returns the schema that the files define, in any order. They are read on first use.
func New(files []File) *Set {
	return newSet(files, func(s Struct) *Model { return Naming{}.Model(s, "") })
}

func newSet(files []File, modelOf func(Struct) *Model) *Set {
	return &Set{read: sync.OnceValue(func() *sources {
		steps, unread := restate(files, modelOf)
		return &sources{replay(steps), unread}
	})}
}

// On returns the schema as a program that runs on these engines finds it.
func (s *Set) On(engines Engine) *Set { return &Set{inUse: engines, read: s.read} }

// Table returns the table as code in the folder fromDir sees it, or nil. The name is compared as CanonTable does.
// It has only the constraints that can be relied on.
func (s *Set) Table(name, fromDir string) *Table { return s.lookUp(name, fromDir).table }

// Knowledge is how much the migrations tell of a table's keys.
type Knowledge uint8

// The degrees of knowledge.
const (
	// NoSchema says that the repository has no migrations at all.
	NoSchema Knowledge = iota
	// Unlisted says that there are migrations, and none of them creates the table.
	Unlisted
	// Unread says that the table may have keys that could not be read: they are built at run time, or written in another language.
	Unread
	// Known says that the table has no keys but those that were read.
	Known
)

// Knowledge tells how far the keys that Table returns are all that the table has.
// shape gives the table's columns, and is nil if they are not known.
func (s *Set) Knowledge(name, fromDir string, shape *Table) Knowledge {
	found := s.lookUp(name, fromDir)
	fits := func(key Key) bool {
		return shape == nil || !slices.ContainsFunc(key.Columns, func(column string) bool { return !shape.hasColumn(column) })
	}
	if found.knowledge != Known && slices.ContainsFunc(found.stray, fits) {
		return Unread
	}
	return found.knowledge
}

func (s *Set) lookUp(name, fromDir string) *answer {
	key := lookup{name, fromDir}
	found, ok := s.tables.Load(key)
	if !ok {
		view := s.viewFrom(fromDir, s.FullName(name))
		versions := view.versions()
		fresh := &answer{table: agreed(versions), knowledge: view.knowledge(versions, s.read().unread)}
		for _, h := range view.histories {
			fresh.stray = append(fresh.stray, h.strayKeys()...)
		}
		found, _ = s.tables.LoadOrStore(key, fresh)
	}
	return found.(*answer)
}

// FullName fills in a prefix that is set at run time: it is the one that most tables in the migrations have.
// Any other Hole is left out.
func (s *Set) FullName(name string) string {
	known := knownPart(name)
	if known == "" || !strings.HasPrefix(name, sqltext.Hole) {
		return known
	}
	for _, h := range s.viewFrom(".", known).histories {
		// Where the tables are few, they may share more than the prefix.
		for prefix := h.commonPrefix(); prefix != ""; prefix = prefix[:strings.LastIndex(prefix[:len(prefix)-1], "_")+1] {
			if t := h.find(prefix + known); t != nil {
				return t.name
			}
		}
	}
	return known
}

// Engines returns the engines that the DDL nearest to fromDir is written for; 0 if it does not show.
func (s *Set) Engines(fromDir string) Engine {
	view := s.viewFrom(fromDir, "")
	var engines Engine
	for _, h := range view.nearest(view.histories, func(*history) bool { return true }) {
		engines |= h.engines()
	}
	return engines
}

func (v view) knowledge(versions []tableVersion, unread []Unreadable) Knowledge {
	mention := regexp.MustCompile(`(?i)\b` + regexp.QuoteMeta(strings.ToValidUTF8(v.name, "")) + `\b`)
	onlyAmended := func(version tableVersion) bool { return !version.created && !version.synced }
	known := len(versions) > 0 && !slices.ContainsFunc(versions, onlyAmended)
	// A foreign schema may only be the source of the migrations that were read. A broken migration is one of them.
	hides := func(f Unreadable) bool { return (!known || f.Cause != nil) && mention.MatchString(f.Text) }
	switch {
	case slices.ContainsFunc(versions, func(version tableVersion) bool { return version.unread }), slices.ContainsFunc(unread, hides):
		return Unread
	case known:
		return Known
	case len(v.histories) > 0, len(unread) > 0:
		return Unlisted
	}
	return NoSchema
}
