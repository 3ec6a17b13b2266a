package rule

import (
	"fmt"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/project"
)

// checkDeclared fails on a declared function that one program is enough to prove absent.
// Any other may yet be matched by another program, which only the command can tell.
func checkDeclared(p *project.Project, unmatched []config.Function, followed []string, imports []*types.Package) error {
	for _, function := range unmatched {
		folder, last := path.Split(function.Name)
		last, _, _ = strings.Cut(last, ".")
		inFollowed := func(pkgPath string) bool { _, ok := memberOf(pkgPath, function); return ok }
		absentFrom := func(pkg *types.Package) bool {
			member, ok := memberOf(pkg.Path(), function)
			return ok && !declares(pkg, member)
		}
		noPackage := strings.HasPrefix(function.Name, p.Path+"/") && !Exists(p, folder+last)
		if noPackage || slices.ContainsFunc(followed, inFollowed) || slices.ContainsFunc(imports, absentFrom) {
			return UnmatchedError(p.Config, function)
		}
	}
	return nil
}

// memberOf returns the Func or Type.Method part of a declared function's name, if it lies in the package.
func memberOf(pkgPath string, function config.Function) (string, bool) {
	member, ok := strings.CutPrefix(function.Name, pkgPath+".")
	return member, ok && !strings.Contains(member, "/")
}

func declares(pkg *types.Package, member string) bool {
	name, method, isMethod := strings.Cut(member, ".")
	object := pkg.Scope().Lookup(name)
	if object != nil && isMethod {
		object, _, _ = types.LookupFieldOrMethod(object.Type(), true, pkg, method)
	}
	return object != nil
}

// UnmatchedError is the error for a declared function that the code does not have.
func UnmatchedError(settings *config.Config, function config.Function) error {
	place := "racevet settings"
	if function.Line > 0 {
		place = fmt.Sprintf("%s:%d", settings.Path, function.Line)
	}
	return fmt.Errorf("%s: declared function %s matches nothing; write import/path.Func or import/path.Type.Method", place, function.Name)
}
