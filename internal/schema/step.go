package schema

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// versionPrefix matches 001_x, 20240101-x, V1_2__x, v10.go and 0.12.
var versionPrefix = regexp.MustCompile(`^[Vv]?(\d+(?:[._-]\d+)*)(?:$|[._-])`)

func version(name string) []string {
	match := versionPrefix.FindStringSubmatch(name)
	if match == nil {
		return nil
	}
	return strings.FieldsFunc(match[1], func(r rune) bool { return r < '0' || r > '9' })
}

// A step is a piece of SQL with its place in a history. Its Text holds only what is applied.
type step struct {
	File
	// dir is the history's folder: the file's own, less the folders that only number or sort migrations.
	dir string
	// version is empty for a file that is no numbered migration.
	version [][]string
	// engines is set for a step that runs only on these. forEngine says that its file's name tells so.
	engines   Engine
	forEngine bool
	// managed says that the step is in the form of a migration tool.
	managed bool
	// model is that of its Call.
	model *Model
}

// IsNumbered reports whether a file's name is that of a numbered migration.
func IsNumbered(name string) bool { return version(name) != nil }

func newStep(f File) *step {
	s := &step{File: f, dir: path.Dir(f.Path)}
	s.Text, s.managed = f.upText()
	if v := version(path.Base(f.Path)); v != nil {
		s.version = [][]string{v}
	} else if f.Version != "" {
		s.version = [][]string{append(version(f.Version), "0")}
	}
	s.managed = s.managed || f.Version != ""
	for ; ; s.dir = path.Dir(s.dir) {
		name := path.Base(s.dir)
		if v := version(name); v != nil {
			s.version = slices.Insert(s.version, 0, v)
		} else if name != "up" {
			break
		}
	}
	s.engines, s.forEngine = cmp.Or(s.namedEngine(), f.Engines), s.namedEngine() != 0
	if isSQL(f.Path) && s.version == nil && slices.ContainsFunc(pathWords(path.Base(f.Path)), isCopyWord) {
		s.dir = f.Path // schema_old.sql is no part of its neighbours' history.
	}
	return s
}

// namedEngine returns the engine that the file's name is for. A migration's name also says what it does,
// so there the engine must come last: 1_init.mysql.up.sql is for MySQL, and 2_pg_trgm.sql is for all.
func (s *step) namedEngine() Engine {
	name := strings.TrimPrefix(s.Path, s.dir+"/")
	if s.version == nil {
		return namedEngine(name)
	}
	words := slices.DeleteFunc(pathWords(strings.TrimSuffix(name, path.Ext(name))), func(word string) bool { return word == "up" })
	if len(words) == 0 {
		return 0
	}
	return cmp.Or(engineNames[words[len(words)-1]], namedEngine(path.Dir(name)))
}

// compareSteps puts base schemas first, then migrations by number, then Flyway's repeatable ones.
func compareSteps(a, b *step) int {
	return cmp.Or(
		cmp.Compare(a.phase(), b.phase()),
		slices.CompareFunc(a.version, b.version, func(a, b []string) int { return slices.CompareFunc(a, b, compareNumbers) }),
		cmp.Compare(a.sortName(), b.sortName()),
		cmp.Compare(a.Order, b.Order),
	)
}

func (s *step) phase() int {
	if strings.HasPrefix(path.Base(s.Path), "R__") {
		return 1
	}
	return 0
}

// precedence says whose CREATE TABLE counts where two steps of a folder have one for the same table.
func (s *step) precedence() int {
	switch {
	case s.version != nil:
		return 2
	case s.forEngine:
		return 1
	}
	return 0
}

// sortName puts the files for one engine after those for all, and then a package's Go files, which Order ranks.
func (s *step) sortName() string {
	switch {
	case isGo(s.Path):
		return "2" + path.Dir(s.Path)
	case s.forEngine:
		return "1" + s.Path
	}
	return "0" + s.Path
}

func compareNumbers(a, b string) int {
	a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

// replay applies each folder's steps in order.
func replay(steps []*step) []*history {
	folders := map[string][]*step{}
	for _, s := range steps {
		folders[s.dir] = append(folders[s.dir], s)
	}
	var histories []*history
	for _, dir := range slices.Sorted(maps.Keys(folders)) {
		slices.SortStableFunc(folders[dir], compareSteps)
		if found := replayFolder(dir, folders[dir]); slices.ContainsFunc(found, (*history).definesAny) {
			histories = append(histories, found...)
		}
	}
	return histories
}

// replayFolder gives each engine that has steps of its own a history, and one more to all the rest.
func replayFolder(dir string, steps []*step) []*history {
	var named Engine
	branched := false
	for _, s := range steps {
		named, branched = named|s.engines, branched || (s.engines != 0 && !s.forEngine)
	}
	if own := namedEngine(dir); own != 0 {
		return []*history{newHistory(dir, own, stepsFor(own, steps))}
	}
	if named == 0 {
		return []*history{newHistory(dir, 0, steps)}
	}
	if branched {
		named = AllEngines
	}
	var histories []*history
	for engine := range named.Each() {
		h := newHistory(dir, engine, stepsFor(engine, steps))
		h.branched, histories = branched, append(histories, h)
	}
	if rest := AllEngines &^ named; rest != 0 {
		h := newHistory(dir, rest, stepsFor(rest, steps))
		spelled := h.spelling.engines() & rest
		if h.named, h.fallback = cmp.Or(spelled, rest), spelled == 0; h.definesAny() {
			histories = append(histories, h)
		}
	}
	return histories
}

// stepsFor picks the steps that run on an engine. As in pop, 1_a.mysql.up.sql takes the place of 1_a.up.sql.
func stepsFor(engine Engine, steps []*step) []*step {
	stem := func(s *step) string {
		name, _, _ := strings.Cut(path.Base(s.Path), ".")
		return path.Join(path.Dir(s.Path), name)
	}
	replaced := map[string]bool{}
	for _, s := range steps {
		if s.engines&engine != 0 && s.forEngine && s.version != nil {
			replaced[stem(s)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(steps), func(s *step) bool {
		if s.engines == 0 {
			return replaced[stem(s)]
		}
		return s.engines&engine == 0
	})
}
