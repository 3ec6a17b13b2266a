package lower

import (
	"go/types"
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

// renameForks gives what the package uses of a library's fork the names that it has in that library, by which the catalog knows it.
func (l *lowerer) renameForks() {
	origins := map[string]string{}
	for pkg := range l.foreign {
		if origin := originOf(pkg); origin != "" && !l.isOwn(pkg.Path()) {
			origins[pkg.Path()] = origin
		}
	}
	if len(origins) == 0 {
		return
	}
	for _, t := range l.out.Types {
		if origin := origins[t.Package()]; origin != "" {
			t.Name = origin + "." + t.Base()
		}
	}
	for _, o := range l.out.Operands {
		if origin := origins[o.Package]; origin != "" && o.Kind != flow.Constant {
			o.Text, o.Package = origin+strings.TrimPrefix(o.Text, o.Package), origin
		}
	}
}

func originOf(pkg *types.Package) string {
	if catalog.LibraryOf(pkg.Path()) != nil {
		return ""
	}
	return catalog.Origin(pkg.Name(), func(receiver, method string) bool {
		named := pkg.Scope().Lookup(receiver)
		if named == nil {
			return false
		}
		found, _, _ := types.LookupFieldOrMethod(named.Type(), true, pkg, method)
		return found != nil && found.Pkg() == pkg
	})
}
