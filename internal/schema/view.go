package schema

// A repository often defines one table several times, and a key that production lacks would silence a
// finding. This file picks the definitions that production may have:
//
//  1. Backups, examples and test fixtures never count.
//  2. Nor do the migrations of an engine that is not in use.
//  3. Of the rest, those nearest to the code count, so that two services can each have their own users.
//  4. For each engine, those of the highest rank count: migrations before a dump.
//
// Each gives a version of the table. agree.go keeps what all versions have.

import (
	"path"
	"slices"
	"strings"
)

// A rank says how surely a history is what production has run.
type rank uint8

const (
	stray     rank = iota // a backup, an example or a test fixture
	aside                 // documentation, a dump, a seed file or another database's SQL, which counts only if there is nothing else
	loose                 // SQL with no number
	numbered              // numbered files, such as a container's start-up scripts
	migration             // numbered files that a migration tool runs
	// listed is added to the rank of what the configuration names.
	listed
)

var (
	strayWords = strings.Fields(`backup bak old orig copy legacy archive archived deprecated obsolete unused tmp
		example sample demo test testing testdata testutil fixture mock integration benchmark`)
	asideWords = strings.Fields("doc documentation dump snapshot seed")
	// layoutWords name the folders between a project's root and its migrations.
	layoutWords = strings.Fields("cmd script deploy internal pkg resource asset store storage data src main")
)

func isOneOf(words []string, word string) bool {
	return slices.Contains(words, word) || slices.Contains(words, strings.TrimSuffix(word, "s"))
}

func isCopyWord(word string) bool { return isOneOf(strayWords, word) || isOneOf(asideWords, word) }

// A view is the histories that code in one folder may rely on for one table.
type view struct {
	name, fromDir string
	// inUse holds the engines that this code runs on; 0 if it does not show.
	inUse     Engine
	histories []*history
}

func (s *Set) viewFrom(fromDir, name string) view {
	v := view{name: name, fromDir: fromDir, inUse: s.inUse}
	v.histories = slices.DeleteFunc(slices.Clone(s.read().histories), func(h *history) bool { return v.rank(h) == stray })
	writtenFor := func(engines Engine) bool {
		return slices.ContainsFunc(v.histories, func(h *history) bool { return h.engines()&engines != 0 })
	}
	if own := namedEngine(fromDir); v.inUse.admits(own) && writtenFor(own) {
		v.inUse = own
	}
	// Spelling alone rules a history out only if there is a better one.
	hasOwn := writtenFor(v.inUse)
	v.histories = slices.DeleteFunc(v.histories, func(h *history) bool {
		if h.fallback && v.inUse == 0 {
			return true
		}
		return !h.engines().admits(v.inUse) && (hasOwn || h.named != 0)
	})
	return v
}

func (v view) rank(h *history) rank {
	r := loose
	if h.numbered && (h.managed || strings.Contains(strings.ToLower(h.dir), "migrat")) {
		r = migration
	} else if h.numbered {
		r = numbered
	}
	if h.listed {
		return r + listed
	}
	if h.linked {
		return r
	}
	// To code in examples/shop, the migrations in that folder are no example. Nor is samples.sql to the table samples.
	for _, word := range pathWords(strings.ReplaceAll(v.beyond(h), "e2e", "test")) {
		switch {
		case strings.Contains(Canon(v.name), strings.TrimSuffix(word, "s")):
		case isOneOf(strayWords, word):
			return stray
		case isOneOf(asideWords, word), slices.Contains(otherEngines, strings.TrimSuffix(word, "db")):
			r = aside
		}
	}
	return r
}

// beyond returns the part of a history's path that fromDir does not share.
func (v view) beyond(h *history) string {
	return strings.Join(strings.Split(path.Clean(h.dir), "/")[sharedDepth(h.dir, v.fromDir):], "/")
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

// nearest keeps the histories beneath the nearest ancestor of fromDir that has an anchor beneath it.
// It also keeps those further out that outrank them and belong to an ancestor, as db/migrations does.
func (v view) nearest(histories []*history, anchor func(*history) bool) []*history {
	depth, best := 0, stray
	for _, h := range histories {
		if shared := sharedDepth(h.dir, v.fromDir); anchor(h) && shared > depth {
			depth, best = shared, v.rank(h)
		} else if anchor(h) && shared == depth {
			best = max(best, v.rank(h))
		}
	}
	return slices.DeleteFunc(slices.Clone(histories), func(h *history) bool {
		switch {
		case sharedDepth(h.dir, v.fromDir) >= depth, h.linked && !anchor(h):
			return false
		case h.listed:
			return v.rank(h) <= best
		}
		outranked := v.rank(h) <= best && (anchor(h) || !h.inGo)
		return outranked || slices.ContainsFunc(strings.Split(v.beyond(h), "/"), namesService)
	})
}

// namesService tells billing/ from the db/ and scripts/ that any project may keep its migrations in.
func namesService(folder string) bool {
	return folder != "." && folder != "" && !IsSchemaFolder(folder) && !isOneOf(layoutWords, strings.TrimPrefix(folder, "_"))
}

// A tableVersion is the table as one engine may have it.
type tableVersion struct {
	Table
	// created says that its CREATE TABLE was read, and synced that a migration made it from a model.
	// unread says that some key of it could not be read.
	created, synced, unread bool
}

func (v view) creates(h *history) bool {
	t := h.find(v.name)
	return t != nil && t.creator != nil
}

func (v view) versions() []tableVersion {
	histories := v.nearest(v.histories, v.creates)
	var engines Engine
	created := slices.ContainsFunc(histories, v.creates)
	for _, h := range histories {
		switch {
		case h.find(v.name) == nil, created && !v.creates(h):
		case h.branched: // That only SQLite's branch rebuilds a table does not make it SQLite's.
			engines = AllEngines
		default:
			engines |= h.engines()
		}
	}
	if engines&v.inUse != 0 {
		engines &= v.inUse
	}
	if engines == 0 {
		return v.versionsOn(0, histories)
	}
	var versions []tableVersion
	for engine := range engines.Each() {
		own := slices.DeleteFunc(slices.Clone(histories), func(h *history) bool { return !h.engines().admits(engine) })
		found := v.versionsOn(engine, own)
		if len(found) == 0 {
			found = []tableVersion{{Table: Table{Name: v.name, Engines: engine}}}
		}
		versions = append(versions, found...)
	}
	return versions
}

// versionsOn applies the amendments of other folders to each definition of the highest rank.
func (v view) versionsOn(engine Engine, histories []*history) []tableVersion {
	best := stray
	for _, h := range histories {
		if v.creates(h) {
			best = max(best, v.rank(h))
		}
	}
	var definitions, amendments []*draft
	var drops []string
	for _, h := range histories {
		t := h.find(v.name)
		switch {
		case v.creates(h) && v.rank(h) == best:
			definitions = append(definitions, spelledFor(engine, t.definitions())...)
		case v.creates(h), v.rank(h) < best && !h.inGo:
		case t != nil:
			amendments, drops = append(amendments, t), append(drops, h.drops...)
		default:
			drops = append(drops, h.drops...)
		}
	}
	if definitions == nil && amendments != nil {
		definitions = []*draft{{name: amendments[0].name}}
	}
	versions := make([]tableVersion, len(definitions))
	for i, t := range definitions {
		version := &versions[i]
		version.Name, version.Engines, version.created, version.unread = t.name, engine, t.creator != nil, t.unread
		t.addTo(&version.Table, drops)
		for _, amendment := range amendments {
			amendment.addTo(&version.Table, nil)
			version.synced, version.unread = version.synced || amendment.synced, version.unread || amendment.unread
		}
	}
	return versions
}

// spelledFor leaves out the definitions in another engine's spelling, unless none would remain.
func spelledFor(engine Engine, definitions []*draft) []*draft {
	own := slices.DeleteFunc(slices.Clone(definitions), func(t *draft) bool { return !t.spelling.engines().admits(engine) })
	if len(own) == 0 {
		return definitions
	}
	return own
}
