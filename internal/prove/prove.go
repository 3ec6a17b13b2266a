// Package prove writes the racetest test of a finding.
//
// The test compiles as it is printed. What only the user knows, the wiring and the starting state, is left as
// variables with a TODO, and the test fails until its first line is removed: a blank proof must not pass.
package prove

import (
	"cmp"
	"fmt"
	"go/format"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/finding"
)

// Race is a finding that can be proved, with what is known of its program.
type Race struct {
	finding.Finding
	// Tables and Keys list what its steps touch. With neither, it is a race in memory.
	Tables, Keys []string
	Packages     []*analysis.Pass
	// Place spells a position.
	Place func(finding.Pos) string
}

const racetestPath = "github.com/racevet/racevet/racetest"

// CanProve reports whether a finding has an actor to run. One that comes from syntax alone has none.
func CanProve(f finding.Finding) bool {
	return slices.ContainsFunc(f.Schedule, func(step finding.Step) bool { return len(step.Stack) > 0 })
}

// Test gives the source of a test file.
func Test(r Race) (string, error) {
	actors := r.Actors()
	home := r.homeOf(actors[0])
	if home == nil {
		return "", fmt.Errorf("the code of %s is not loaded", r.Pos.Package)
	}
	w := &writer{Race: r, file: newFile(home.Pkg), home: home, shared: map[string]string{}}
	w.racetest, w.t, w.s = w.file.use(racetestPath, "racetest"), w.file.declare("t"), w.file.declare("s")
	name := w.file.declare(testName(r.Finding))
	w.describe(name)
	w.code("func %s(%s *%s.T) {", name, w.t, w.file.use("testing", "testing"))
	w.code(`%s.Fatal("fill in each TODO, then remove this line")`, w.t)
	db := w.openStores()
	w.code("%s.Check(%s, func(%s *%[1]s.Scenario) {", w.racetest, w.t, w.s)
	w.comment("TODO: this runs before each order. Start from a state in which %s.", cmp.Or(edges[r.Damage], "each actor gets to its steps"))
	if db != "" {
		w.code("%s.Exec(%s) // add the statements that empty and fill %s", w.s, db, finding.Printable(strings.Join(r.Tables, ", ")))
	}
	for _, actor := range actors {
		w.actor(actor)
	}
	w.invariant()
	if fault := faults[r.Rule]; fault != "" {
		w.code("}, %s.Inject(%[1]s.%s))\n}", w.racetest, fault)
	} else {
		w.code("})\n}")
	}
	source, err := format.Source([]byte(w.file.header() + w.body.String()))
	return string(source), err
}

// edges says from which state each kind of damage is one step away.
var edges = map[finding.Damage]string{
	finding.LimitExceeded: "the limit leaves room for one actor, but not for both",
	finding.Duplicate:     "what both are about to create does not exist",
	finding.UsedTwice:     "what both are about to use is still unused",
	finding.LostUpdate:    "the record that both change exists",
	finding.HalfBuilt:     "the value is yet to be built",
}

// faults names what racetest must inject for the rules that are about a failure.
var faults = map[string]string{"splitwrite": "FailWrites", "slotleak": "FailWrites", "deferstate": "FailWrites", "lockowner": "ExpireLease"}

// sqlDrivers gives the name of the database/sql driver that each package registers.
var sqlDrivers = [][2]string{
	{"github.com/jackc/pgx/v5/stdlib", "pgx"}, {"github.com/jackc/pgx/v4/stdlib", "pgx"}, {"gorm.io/driver/postgres", "pgx"},
	{"github.com/lib/pq", "postgres"}, {"github.com/go-sql-driver/mysql", "mysql"}, {"gorm.io/driver/mysql", "mysql"},
	{"github.com/mattn/go-sqlite3", "sqlite3"}, {"gorm.io/driver/sqlite", "sqlite3"}, {"modernc.org/sqlite", "sqlite"},
}

type writer struct {
	Race
	home *analysis.Pass
	file *file
	body strings.Builder
	// racetest, t and s are what the file calls that package, the test and the scenario.
	racetest, t, s string
	// shared names the variables that the actors have in common, by type.
	shared map[string]string
}

func (w *writer) code(format string, args ...any) { fmt.Fprintf(&w.body, format+"\n", args...) }

func (w *writer) comment(format string, args ...any) {
	w.code("// %s", finding.Printable(fmt.Sprintf(format, args...)))
}

func testName(f finding.Finding) string {
	name := "Test"
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(f.Func+" "+string(f.Damage), separates) {
		letters := []rune(word)
		name += string(unicode.ToUpper(letters[0])) + string(letters[1:])
	}
	return name
}

func (w *writer) describe(name string) {
	w.comment("%s fails while the %s finding at %s (%s) is not cured:", name, w.Rule, w.Place(w.Pos), w.Damage)
	w.code("//")
	for _, step := range w.Schedule {
		w.code("//\t%s (%s)", step.Message(), finding.Printable(w.Place(step.Pos)))
	}
	w.code("//")
	w.comment("It belongs in package %s.", w.home.Pkg.Path())
}

// openStores gives the name of the database's handle, if there is one.
func (w *writer) openStores() (db string) {
	if len(w.Tables) > 0 {
		db = w.file.declare("db")
		getenv := w.file.use("os", "os") + ".Getenv"
		driver := getenv + `("TEST_DRIVER")`
		if i := slices.IndexFunc(sqlDrivers, func(d [2]string) bool { return w.imports(d[0]) }); i >= 0 {
			w.file.link(sqlDrivers[i][0])
			driver = `"` + sqlDrivers[i][1] + `"`
		}
		w.comment("TODO: name a test database that has your schema. For a pgx pool, use racepgx.NewPool instead.")
		w.code(`%s := %s.OpenDB(%s, %s, %s("TEST_DSN"))`, db, w.racetest, w.t, driver, getenv)
	}
	if len(w.Keys) > 0 {
		w.comment("TODO: pass the Redis client through raceredis.Hook, and reset %s before each order.", strings.Join(w.Keys, ", "))
	}
	if len(w.Tables)+len(w.Keys) == 0 {
		w.comment("TODO: actors change places only at steps, so call racetest.Step(ctx) after %s.", w.Place(w.Schedule[0].Pos))
	}
	return db
}

func (w *writer) imports(pkgPath string) bool {
	for _, pass := range w.Packages {
		for _, imported := range pass.Pkg.Imports() {
			if imported.Path() == pkgPath {
				return true
			}
		}
	}
	return false
}

// invariant is needed where no store shows the damage. Otherwise racetest compares each order with the serial ones.
func (w *writer) invariant() {
	if len(w.Tables)+len(w.Keys) > 0 {
		w.code("")
		w.comment("If the damage is in neither the stores nor the answers, as with two e-mails, add %s.Invariant.", w.s)
		return
	}
	w.code("\n%s.Invariant(func(%s.Context, *%s.Order) error {", w.s, w.file.use("context", "context"), w.racetest)
	w.code(`return %s.New(%q)`, w.file.use("errors", "errors"), "TODO: return nil unless "+w.Subject+" shows the damage")
	w.code("})")
}
