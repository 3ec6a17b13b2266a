package schema

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Set is the schema of a module. It is safe for concurrent use.
type Set struct {
	histories func() []*history
	// tables memoizes Table: lookup to *Table.
	tables sync.Map
}

type lookup struct{ name, fromDir string }

// New returns the schema that the files define, in any order. They are read on first use.
func New(files []File) *Set {
	return &Set{histories: sync.OnceValue(func() []*history { return replay(files) })}
}

// placeholder matches what a migration tool fills in, such as a schema's name: {{ .Schema }} or ${schema}.
var placeholder = regexp.MustCompile(`\{\{[^{}]*\}\}|\$\{[\w.:-]+\}`)

// replay applies each folder's files in order. Files for several engines in one folder are kept apart.
func replay(files []File) []*history {
	folders := map[string][]step{}
	for _, f := range files {
		f.Text = placeholder.ReplaceAllString(f.Text, "templated")
		s := newStep(f)
		folders[s.dir] = append(folders[s.dir], s)
	}
	var histories []*history
	for _, dir := range slices.Sorted(maps.Keys(folders)) {
		steps := folders[dir]
		slices.SortStableFunc(steps, compareSteps)
		var named []Engine
		for _, s := range steps {
			if engine := s.engine(); engine != 0 && !slices.Contains(named, engine) {
				named = append(named, engine)
			}
		}
		if len(named) < 2 {
			histories = append(histories, newHistory(dir, namedEngine(dir), steps))
			continue
		}
		for _, engine := range named {
			own := slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return s.engine()&^engine != 0 })
			histories = append(histories, newHistory(dir, engine, own))
		}
	}
	return slices.DeleteFunc(histories, func(h *history) bool { return len(h.tables) == 0 && !h.hidesKeys() })
}

func (s step) engine() Engine { return namedEngine(strings.TrimPrefix(s.Path, s.dir+"/")) }

// Table returns the table as code in the folder fromDir sees it, or nil. The name is compared as CanonTable does.
func (s *Set) Table(name, fromDir string) *Table {
	key := lookup{name, fromDir}
	table, ok := s.tables.Load(key)
	if !ok {
		table, _ = s.tables.LoadOrStore(key, s.merge(name, fromDir))
	}
	return table.(*Table)
}

func (s *Set) merge(name, fromDir string) *Table {
	var merged *Table
	for _, h := range s.defining(name, fromDir) {
		t := h.find(name)
		if merged == nil {
			merged = &Table{Name: t.name}
		}
		t.addTo(merged)
		merged.Engines |= h.engines()
	}
	return merged
}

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
func (s *Set) Knowledge(name, fromDir string) Knowledge {
	if len(s.histories()) == 0 {
		return NoSchema
	}
	known := Unlisted
	for _, h := range s.defining(name, fromDir) {
		if t := h.find(name); t.unread {
			return Unread
		} else if t.created {
			known = Known
		}
	}
	if known == Unlisted && slices.ContainsFunc(s.histories(), (*history).hidesKeys) {
		return Unread
	}
	return known
}

// defining returns the histories that say what the table is for code in fromDir.
func (s *Set) defining(name, fromDir string) []*history {
	creates := func(h *history) bool { t := h.find(name); return t != nil && t.created }
	return s.inScope(fromDir, func(h *history) bool { return h.find(name) != nil }, creates)
}

// Engines returns the engines that the DDL nearest to fromDir is written for; 0 if it does not show.
func (s *Set) Engines(fromDir string) Engine {
	all := func(*history) bool { return true }
	var engines Engine
	for _, h := range s.inScope(fromDir, all, all) {
		engines |= h.engines()
	}
	return engines
}

// inScope returns the relevant histories beneath the nearest ancestor of fromDir that has an anchor beneath it.
// If fromDir names an engine that one of them is for, those for other engines are left out.
func (s *Set) inScope(fromDir string, relevant, anchor func(*history) bool) []*history {
	found := slices.DeleteFunc(slices.Clone(s.histories()), func(h *history) bool { return !relevant(h) })
	nearest := 0
	for _, h := range found {
		if anchor(h) {
			nearest = max(nearest, sharedDepth(h.dir, fromDir))
		}
	}
	found = slices.DeleteFunc(found, func(h *history) bool { return sharedDepth(h.dir, fromDir) < nearest })
	wanted := namedEngine(fromDir)
	if slices.ContainsFunc(found, func(h *history) bool { return h.engines()&wanted != 0 }) {
		found = slices.DeleteFunc(found, func(h *history) bool { return h.engines() != 0 && h.engines()&wanted == 0 })
	}
	return found
}

// sharedDepth counts the folders that two paths start with.
func sharedDepth(a, b string) int {
	first, second := strings.Split(path.Clean(a), "/"), strings.Split(path.Clean(b), "/")
	depth := 0
	for depth < min(len(first), len(second)) && first[depth] == second[depth] && first[depth] != "." {
		depth++
	}
	return depth
}
