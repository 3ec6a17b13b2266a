package program

import (
	"fmt"
	"go/format"
	"regexp"
	"strconv"
	"strings"
)

// Program is a service, and what it takes to run it.
type Program struct {
	// Name is that of its folder, and the prefix of its keys in Redis.
	Name   string
	Design Design
	// Service and Main are its two files. Both are of package main, and Service builds without Main.
	Service, Main string
	// Constructor is an expression for its http.Handler, from the variables pool, orm, cache and limit.
	Constructor string
	// Schema creates its tables.
	Schema []string
	// Replicas says that it takes a lease, and so is taken to run in several processes.
	Replicas bool
	Trials   []Trial
}

// New generates the program of a design. Programs with different numbers share no name, table, key or lock.
func New(number int, d Design) (Program, error) {
	numbered := strings.NewReplacer("#", strconv.Itoa(number)).Replace
	p := Program{
		Name: numbered("p#"), Design: d, Constructor: numbered(d.constructor()),
		Replicas: d.Lock.leases(), Trials: d.trials(numbered),
	}
	for _, statement := range d.schema() {
		p.Schema = append(p.Schema, numbered(statement))
	}
	var err error
	if p.Service, err = file(numbered(d.service())); err == nil {
		p.Main, err = file(numbered(d.main()), d.driverImport())
	}
	if err != nil {
		return Program{}, fmt.Errorf("%s: %w", d, err)
	}
	return p, nil
}

const routes = `
func routes#(%s) http.Handler {
	s := &service#{%s}
	mux := http.NewServeMux()
	%s
	return mux
}
`

const route = `mux.HandleFunc("POST /%[1]s", func(w http.ResponseWriter, r *http.Request) {
	item, _ := strconv.ParseInt(r.FormValue("item"), 10, 64)
	user, _ := strconv.ParseInt(r.FormValue("user"), 10, 64)
	amount, _ := strconv.ParseInt(r.FormValue("amount"), 10, 64)
	if err := s.%[1]s(r.Context(), item, user, amount, r.FormValue("title")); err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
		return
	}
	w.WriteHeader(http.StatusNoContent)
})`

// dependency is a field of the service, and the variable that main fills it from.
type dependency struct{ field, typ, variable string }

func (d Design) usesRedis() bool { return d.Engine == Redis || d.Lock.leases() }

func (d Design) dependencies() []dependency {
	var all []dependency
	switch d.Library {
	case SQL:
		all = append(all, dependency{"db", "*sql.DB", "pool"})
	case Gorm:
		all = append(all, dependency{"db", "*gorm.DB", "orm"})
	}
	if d.usesRedis() {
		all = append(all, dependency{"cache", "*redis.Client", "cache"})
	}
	if d.Kind == Cap {
		all = append(all, dependency{"limit", "int64", "limit"})
	}
	return all
}

func (d Design) constructor() string {
	var variables []string
	for _, dependency := range d.dependencies() {
		variables = append(variables, dependency.variable)
	}
	return "routes#(" + strings.Join(variables, ", ") + ")"
}

func (d Design) service() string {
	var fields, values []string
	for _, dependency := range d.dependencies() {
		fields = append(fields, dependency.field+" "+dependency.typ)
		values = append(values, dependency.field+": "+dependency.field)
	}
	types := when(d.hasEntries(), entryType) + when(!d.inserts(), accountType)
	if d.Engine == Redis {
		types = keyDeclarations + when(d.Kind == WriteBack, profileType)
	}
	lockField, lockMethods := d.lockDeclarations()
	handlers := lines(fmt.Sprintf(route, "act"), when(d.Kind == WriteBack, fmt.Sprintf(route, "increment")))
	return lines(`var errRefused# = errors.New("refused")`, types, "type service# struct {", lines(fields...), lockField, "}",
		d.methods(), lockMethods, fmt.Sprintf(routes, strings.Join(fields, ", "), strings.Join(values, ", "), handlers))
}

func (d Design) driverImport() string {
	if d.Library != SQL {
		return ""
	}
	return either(d.Engine == Postgres, `_ "github.com/jackc/pgx/v5/stdlib"`, `_ "github.com/go-sql-driver/mysql"`)
}

func (d Design) main() string {
	const fatal = "err != nil {\nlog.Fatal(err)\n}"
	var body []string
	switch d.Library {
	case SQL:
		driver := either(d.Engine == Postgres, "pgx", "mysql")
		body = append(body, fmt.Sprintf(`pool, err := sql.Open(%q, os.Getenv("DSN"))`, driver), "if "+fatal)
	case Gorm:
		body = append(body, "orm, err := gorm.Open("+either(d.Engine == Postgres, "postgres", "mysql")+`.Open(os.Getenv("DSN")))`, "if "+fatal)
	}
	migrate := either(d.Library == Gorm, "if err := orm.Exec(%q).Error; ", "if _, err := pool.Exec(%q); ")
	for _, statement := range d.schema() {
		body = append(body, fmt.Sprintf(migrate, statement)+fatal)
	}
	return lines("func main() {", lines(body...),
		when(d.usesRedis(), `cache := redis.NewClient(&redis.Options{Addr: os.Getenv("REDIS")})`),
		when(d.Kind == Cap, `limit, _ := strconv.ParseInt(os.Getenv("LIMIT"), 10, 64)`),
		`log.Fatal(http.ListenAndServe(os.Getenv("ADDRESS"), `+d.constructor()+"))", "}")
}

var importPaths = map[string]string{
	"context": "context", "errors": "errors", "fmt": "fmt", "http": "net/http", "log": "log", "os": "os", "rand": "crypto/rand",
	"sql": "database/sql", "strconv": "strconv", "sync": "sync", "time": "time",
	"clause": "gorm.io/gorm/clause", "gorm": "gorm.io/gorm", "mysql": "gorm.io/driver/mysql", "postgres": "gorm.io/driver/postgres",
	"redis": "github.com/redis/go-redis/v9",
}

var qualifier = regexp.MustCompile(`\b([a-z]+)\.[A-Z]`)

// file makes a formatted file of declarations. Formatting sorts the imports, and drops those that are repeated.
func file(declarations string, imports ...string) (string, error) {
	for _, match := range qualifier.FindAllStringSubmatch(declarations, -1) {
		if path, known := importPaths[match[1]]; known {
			imports = append(imports, strconv.Quote(path))
		}
	}
	source, err := format.Source([]byte(lines("package main", "import (", lines(imports...), ")", declarations)))
	return string(source), err
}
