package effects

import (
	"go/token"
	"slices"
)

// isAPI reports whether fn is offered to importers that are out of sight.
func (x *explorer) isAPI(fn *function) bool {
	if x.isCommand() || !fn.Exported {
		return false
	}
	if fn.unit == x.root {
		return !fn.ran || fn.Method && !fn.exposed && token.IsExported(fn.Decl)
	}
	return !fn.ran && !fn.mentioned()
}

// isEntry reports whether a library or a framework may call fn, although nothing in sight registers it.
func (x *explorer) isEntry(fn *function) bool {
	if x.isAPI(fn) {
		return true
	}
	if fn.ran || fn.Literal || !fn.Exported && !fn.mentioned() {
		return false
	}
	if fn.handles {
		return fn.Method || fn.mentioned()
	}
	if fn.Method && x.crowded()[fn.Params()[0].Deref().Name] && fn.dispatched() {
		return true
	}
	return fn.Method && fn.Exported && !fn.mentioned() && x.instances[fn.Params()[0].Deref().Name] != nil && x.isBoxed(fn.Params()[0].Deref().Name)
}

// isBoxed reports whether a value of the type is put in an interface of a library's.
func (x *explorer) isBoxed(typeName string) bool {
	return slices.ContainsFunc(x.boxed, func(b boxedType) bool { return b.concrete.Deref().Name == typeName && x.decls[b.iface] == nil })
}

func (x *explorer) unreached(wanted func(*function) bool) []*Entry {
	var entries []*Entry
	for _, u := range x.order {
		if u.fake && u != x.root || !x.owns(u.Path) {
			continue
		}
		for _, fn := range u.funcs {
			if fn.Size == 0 || fn.observes || !wanted(fn) || u.Notes.Generated(fn.File) && !fn.handles {
				continue
			}
			entry := &Entry{Kind: Exported, Name: fn.name(), callee: fn.value(), repeats: true, wires: !fn.Method}
			if fn.handles {
				entry.Kind, entry.wires = Request, false
			}
			if entry.wires && fn.reaches&^reachesOutside == 0 && len(fn.Results()) == 0 || !entry.wires && fn.reaches&^reachesOutside == 0 && !fn.Indirect && !fn.handles {
				fn.ran = true
				continue
			}
			entries = append(entries, entry)
		}
	}
	return entries
}
