// Package bench generates programs of any size, to measure how racevet's cost grows.
package bench

import (
	"fmt"
	"strings"
)

// Program maps the slash paths of a module's files to their text.
type Program map[string]string

// Shape is one way for a program to be large.
type Shape struct {
	Name string
	// Size is the smaller of the two sizes that are measured.
	Size int
	// Generate returns a program whose length is proportional to size, and which has a checkact race.
	Generate func(size int) Program
}

// Shapes lists them all.
var Shapes = []Shape{
	{"packages", 50, manyPackages},
	{"imports", 20, deepImports},
	{"entries", 100, manyEntries},
	{"function", 300, longFunction},
	{"chain", 300, deepChain},
	{"implementations", 100, manyImplementations},
}

// race checks a limit and acts on it under two separate holds of the lock.
const race = `
	s.mu.Lock()
	full := len(s.seats) >= 10
	s.mu.Unlock()
	if full {
		return
	}
	s.mu.Lock()
	s.seats[key] = true
	s.mu.Unlock()
`

// rowRace checks a balance in one statement, and spends it in another.
const rowRace = `
	var balance int
	if db.QueryRow("SELECT balance FROM accounts WHERE id = $1", key).Scan(&balance) != nil || balance < 10 {
		return
	}
	db.Exec("UPDATE accounts SET balance = balance - 10 WHERE id = $1", key)
`

// stateType declares a type that race can be a method of.
func stateType(name string) string {
	return fmt.Sprintf("type %s struct {\n\tmu sync.Mutex\n\tseats map[string]bool\n\thits map[int]int\n}\n", name)
}

// server returns a module whose main package runs handle for each request.
func server(imports, setUp, handle string) Program {
	return Program{
		"go.mod": "module shape\n\ngo 1.26\n",
		"main.go": fmt.Sprintf(`package main

import (
	"net/http"
%s)

func main() {
	%s
	http.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) {
		key := r.URL.Path
		%s
	})
	panic(http.ListenAndServe("", nil))
}
`, imports, setUp, handle),
	}
}

// onePackage returns a server that calls Handle on a State, which methods declares.
func onePackage(methods string) Program {
	program := server("\"shape/work\"\n", "s := new(work.State)", "s.Handle(key)")
	program["work/work.go"] = "package work\nimport \"sync\"\n" + stateType("State") + methods
	return program
}

// manyPackages has each package call the two at a half and a third of its number, so that many paths lead to each.
func manyPackages(size int) Program {
	var imports, calls strings.Builder
	for i := range size {
		fmt.Fprintf(&imports, "\"shape/p%d\"\n", i)
		fmt.Fprintf(&calls, "p%d.Shared.Handle(key)\n", i)
	}
	program := server(imports.String(), "", calls.String())
	for i := range size {
		var imports, calls string
		if i > 0 {
			imports = fmt.Sprintf("import half \"shape/p%d\"\nimport third \"shape/p%d\"\n", i/2, i/3)
			calls = "half.Shared.Handle(key)\nthird.Shared.Handle(key)"
		}
		program[fmt.Sprintf("p%d/p.go", i)] = fmt.Sprintf("package p%d\nimport \"sync\"\n%s%svar Shared State\nfunc (s *State) Handle(key string) {%s%s\n}\n",
			i, imports, stateType("State"), race, calls)
	}
	return program
}

// deepImports has each package import the one before it. Each has some code besides, as a fact's size is that of the code.
func deepImports(size int) Program {
	const helpers = 40
	program := server(fmt.Sprintf("top \"shape/p%d\"\n", size-1), "", "top.Shared.Handle(key)")
	for i := range size {
		imports, body := "", race
		if i > 0 {
			imports, body = fmt.Sprintf("import below \"shape/p%d\"\n", i-1), "below.Shared.Handle(key)\n"
		}
		var code strings.Builder
		fmt.Fprintf(&code, "package p%d\nimport \"sync\"\n%s%svar Shared State\n", i, imports, stateType("State"))
		fmt.Fprintf(&code, "func (s *State) Handle(key string) {%s}\n", body)
		for j := range helpers {
			fmt.Fprintf(&code, "func (s *State) helper%d(key string) {%s}\n", j, race)
		}
		program[fmt.Sprintf("p%d/p.go", i)] = code.String()
	}
	return program
}

// manyEntries has a route for each of many handlers. All write one map and one table, so each is a rival of every other.
func manyEntries(size int) Program {
	var routes, methods strings.Builder
	for i := range size {
		fmt.Fprintf(&routes, "http.HandleFunc(\"/%d\", func(_ http.ResponseWriter, r *http.Request) {\n", i)
		fmt.Fprintf(&routes, "s.Handle%d(r.URL.Path)\nwork.Pay%[1]d(db, r.URL.Path)\n})\n", i)
		fmt.Fprintf(&methods, "func (s *State) Handle%d(key string) {%s}\n", i, race)
		fmt.Fprintf(&methods, "func Pay%d(db *sql.DB, key string) {%s}\n", i, rowRace)
	}
	setUp := "s := new(work.State)\ndb, _ := sql.Open(\"postgres\", \"\")\n" + routes.String()
	program := server("\"database/sql\"\n\"shape/work\"\n", setUp, "s.Handle0(key)")
	program["work/work.go"] = "package work\nimport \"database/sql\"\nimport \"sync\"\n" + stateType("State") + methods.String()
	return program
}

func longFunction(size int) Program {
	var body strings.Builder
	for i := range size {
		fmt.Fprintf(&body, "if len(key) == %d {\ns.mu.Lock()\ns.hits[%[1]d]++\ns.mu.Unlock()\n}\n", i)
	}
	return onePackage(fmt.Sprintf("func (s *State) Handle(key string) {\n%s%s}\n", &body, race))
}

// deepChain has every link call the next twice, so the number of paths doubles with each.
func deepChain(size int) Program {
	var methods strings.Builder
	methods.WriteString("func (s *State) Handle(key string) { s.link0(key) }\n")
	for i := range size {
		fmt.Fprintf(&methods, "func (s *State) link%d(key string) {\nif len(key) == %[1]d {\ns.link%[2]d(key[1:])\nreturn\n}\ns.link%[2]d(key)\n}\n", i, i+1)
	}
	fmt.Fprintf(&methods, "func (s *State) link%d(key string) {%s}\n", size, race)
	return onePackage(methods.String())
}

func manyImplementations(size int) Program {
	var types, values strings.Builder
	for i := range size {
		name := fmt.Sprintf("Store%d", i)
		fmt.Fprintf(&types, "%sfunc (s *%s) Book(key string) {%s}\n", stateType(name), name, race)
		fmt.Fprintf(&values, "new(%s),\n", name)
	}
	return onePackage(fmt.Sprintf(`type Store interface{ Book(key string) }
%svar stores = []Store{
%s}
func (*State) Handle(key string) { stores[len(key)%%len(stores)].Book(key) }
`, &types, &values))
}
