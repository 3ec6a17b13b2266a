// Package catalog says what library functions do. It is data, one file to a library, and knows no rule.
//
// An entry sees a call's arguments without the receiver and any context, and with a variadic
// list spread out, so one entry serves Query and QueryContext. What a call returns follows from
// its result types.
package catalog

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/state"
)

// Library is a set of packages with one vocabulary.
type Library struct {
	// Paths lists import paths. One without a major version covers the versions that have no entry of their own.
	// One that ends in a slash is a prefix.
	Paths []string
	// API tells a fork under another path. It is empty where forks are not looked for.
	API API
	// Funcs maps names, separated by spaces, to what they do. Type.Name comes before Name,
	// which matches a function or any type's method.
	Funcs map[string]Func
	// Suffix ends the name of a function's twin that takes a context.
	Suffix string
	// Match describes names that follow a pattern. It is asked after Funcs.
	Match func(receiver, name string) (Func, bool)
	// Default describes every other function.
	Default Action
	Store   state.Store
	ORM     schema.ORM
	// Engine is the database that importing the library implies.
	Engine schema.Engine
	// Dialect says that its ORM can speak to that engine only through a package such as this.
	Dialect bool
	// Markup turns its own marks in SQL text into standard ones. It is nil for most.
	Markup *strings.Replacer
	// FuncsInVariables says that it offers functions as package variables, which nobody assigns.
	FuncsInVariables bool
	// Formats says that it fills in placeholders itself: ?0 by position, ?name from the model, and an Ident as a name.
	Formats bool
	// Misses names the variables that hold its not-found errors.
	Misses []string
	// Transactions names the types that are always a transaction.
	Transactions []string
	// TxInContext says that a transaction travels in the context.
	TxInContext bool
	// InProcess says that its keys are not shared with other processes.
	InProcess bool
	// OneWriter says that its store is a file which one process holds, and that its transactions write one at a time.
	OneWriter bool
	// KeyInline says that a record's primary key is a condition of any operation on that record.
	KeyInline bool
	// Resets says that a handle changes in place, and forgets its query once that has run.
	Resets bool

	// SetsUp says that the functions which it calls back prepare a program or are its commands, and serve no requests.
	SetsUp bool
	// StandsIn names an interface of its own whose methods are generated, and for which the catalog stands in.
	StandsIn string
	// Routes says that it is a router or a server, on which handlers are registered.
	Routes bool
	// GoesOn says that the rest of a chain runs after middleware that neither passes the request on nor aborts it.
	GoesOn bool
	// UseIsOrdered says that middleware stands only in front of the routes that are added after it.
	UseIsOrdered bool
	// Hooks names the methods of a record that it calls while it reads or writes one.
	Hooks []string
	// Around names the hooks that it calls before and after each kind of write, in that write's transaction.
	Around map[state.Verb]Around
	// SkipsBools says that an update from a record leaves out its bools, as it cannot tell a false that was set from one that was not.
	SkipsBools bool
	// SkipsNil says that a write from a record leaves out the fields that are nil interfaces.
	SkipsNil bool
	// RawText names its string type for SQL that stands in the place of a value.
	RawText string
	// PerSession says that locks which are made on one session do not exclude each other.
	PerSession bool

	indexOnce sync.Once
	byName    map[string]Func
	reaching  map[string]bool
}

// indexed gives l with byName and reaching. They are made on first use, as go vet starts a process for each package.
func (l *Library) indexed() *Library {
	l.indexOnce.Do(func() {
		l.byName = byName(l.Funcs)
		l.reaching = reachingNames(l)
	})
	return l
}

// Around lists the hooks of one kind of write, in the order in which they run.
type Around struct{ Before, After []string }

// RunsInWrite reports whether l calls the hook of that name in the transaction of a write.
func (l *Library) RunsInWrite(hook string) bool {
	for _, around := range l.Around {
		if slices.Contains(around.Before, hook) || slices.Contains(around.After, hook) {
			return true
		}
	}
	return false
}

var (
	libraries = map[string]*Library{}
	hooks     = map[string]bool{}
)

// IsHook reports whether some ORM calls a record's method of that name.
func IsHook(name string) bool { return hooks[name] }

// byName gives each name in the keys of funcs an entry of its own.
func byName(funcs map[string]Func) map[string]Func {
	single := map[string]Func{}
	for names, f := range funcs {
		for name := range strings.FieldsSeq(names) {
			single[name] = f
		}
	}
	return single
}

func register(l *Library) *Library {
	if l.API.Name != "" {
		forkable = append(forkable, l)
	}
	for _, path := range l.Paths {
		libraries[path] = l
	}
	for _, name := range l.Hooks {
		hooks[name] = true
	}
	return l
}

var majorVersion = regexp.MustCompile(`[/.]v\d+(/|$)`)

func unversioned(path string) string {
	if !strings.Contains(path, "/v") && !strings.Contains(path, ".v") {
		return path
	}
	return strings.TrimSuffix(majorVersion.ReplaceAllString(path, "/"), "/")
}

// LibraryOf returns the library that holds a package, or nil.
func LibraryOf(path string) *Library {
	if l := libraries[path]; l != nil {
		return l
	}
	path = unversioned(path)
	if l := libraries[path]; l != nil {
		return l
	}
	for path += "/"; path != ""; path = path[:strings.LastIndexByte(path[:len(path)-1], '/')+1] {
		if l := libraries[path]; l != nil {
			return l
		}
	}
	return nil
}

// Lookup describes a function, or a method of the named receiver type.
func Lookup(path, receiver, name string) Func {
	l := LibraryOf(path)
	if l == nil {
		return byConvention(path, receiver, name).withWork(name)
	}
	return l.Lookup(receiver, name)
}

// Lookup describes one of l's functions.
func (l *Library) Lookup(receiver, name string) Func {
	name = strings.TrimSuffix(name, l.Suffix)
	f, ok := l.indexed().byName[receiver+"."+name]
	if !ok {
		f, ok = l.byName[name]
	}
	if !ok && l.Match != nil {
		f, ok = l.Match(receiver, name)
	}
	if !ok {
		f = Func{Action: l.Default}
	}
	f.Library = l
	return f.withWork(name)
}

// IsStandard reports whether an import path is the standard library's.
func IsStandard(pkgPath string) bool {
	first, _, _ := strings.Cut(pkgPath, "/")
	return !strings.Contains(first, ".")
}
