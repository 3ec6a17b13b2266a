package catalog

import (
	"slices"
	"strings"
)

// API is what a package must show to be taken for a fork of a library.
type API struct {
	// Name is that of the package.
	Name string
	// Methods lists, as Type.Method, methods that a fork declares itself and a wrapper does not.
	Methods string
}

// forkable lists the libraries that have an API.
var forkable []*Library

// Origin is the import path of the library of which a package outside the catalog is a fork, or "".
func Origin(name string, declares func(receiver, method string) bool) string {
	lacks := func(method string) bool {
		receiver, method, _ := strings.Cut(method, ".")
		return !declares(receiver, method)
	}
	for _, l := range forkable {
		if l.API.Name == name && !slices.ContainsFunc(strings.Fields(l.API.Methods), lacks) {
			return l.Paths[0]
		}
	}
	return ""
}

// Reaches reports whether a call of that name, on whichever of l's types, may use a store that processes share or take a lock there.
func (l *Library) Reaches(name string) bool {
	if f := l.Lookup("Client", name); f.Sends() {
		return true
	}
	return l.indexed().reaching[name]
}

// IsShared reports whether any function of l reaches a store.
func (l *Library) IsShared() bool { return len(l.indexed().reaching) > 0 }

func reachingNames(l *Library) map[string]bool {
	names := map[string]bool{}
	for name, f := range l.byName {
		if f.Library = l; f.Sends() || f.Action == Begin || f.Action == InTx || f.Has(Distributed) {
			name = name[strings.IndexByte(name, '.')+1:]
			names[name], names[name+l.Suffix] = true, true
		}
	}
	return names
}

// HoldsStore reports whether a module has a package that is a shared store's library or driver.
func HoldsStore(modulePath string) bool {
	prefix := unversioned(modulePath) + "/"
	for path, l := range libraries {
		if (l.IsShared() || l.Engine != 0) && strings.HasPrefix(path+"/", prefix) {
			return true
		}
	}
	return false
}
