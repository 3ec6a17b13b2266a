package driver

import (
	"go/types"
	"maps"
	"slices"
)

// apiOf hashes what importers can see of a package just checked, with the API of each package that it mentions.
// A hash of the export data would not do: its bytes depend on which imports were checked from source.
func (a *attempt) apiOf(pkg *types.Package) digest {
	d := description{mentioned: map[string]bool{}}
	d.text(pkg.Path(), pkg.Name())
	for _, name := range pkg.Scope().Names() {
		d.object(pkg.Scope().Lookup(name))
	}
	delete(d.mentioned, pkg.Path())
	for _, path := range slices.Sorted(maps.Keys(d.mentioned)) {
		if n := a.byPath[path]; n != nil {
			d.digest(n.api)
		}
	}
	return d.sum()
}

type description struct {
	hasher
	mentioned map[string]bool
}

func (d *description) qualify(pkg *types.Package) string {
	if pkg == nil {
		return ""
	}
	d.mentioned[pkg.Path()] = true
	return pkg.Path()
}

// object describes every type, since an exported declaration may lead to an unexported one.
func (d *description) object(object types.Object) {
	_, isType := object.(*types.TypeName)
	if !isType && !object.Exported() {
		return
	}
	d.text(types.ObjectString(object, d.qualify))
	if constant, ok := object.(*types.Const); ok {
		d.text(constant.Val().ExactString())
	}
	if named, ok := object.Type().(*types.Named); ok && named.Obj() == object {
		for method := range named.Methods() {
			d.text(types.ObjectString(method, d.qualify))
		}
	}
	// The printed form leaves out to which package an unexported member belongs.
	switch underlying := object.Type().Underlying().(type) {
	case *types.Struct:
		for field := range underlying.Fields() {
			d.member(field)
		}
	case *types.Interface:
		for method := range underlying.Methods() {
			d.member(method)
		}
	}
}

func (d *description) member(member types.Object) {
	if !member.Exported() {
		d.text(d.qualify(member.Pkg()))
	}
}
