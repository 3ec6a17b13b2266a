package lower

import (
	"go/token"
	"go/types"

	"honnef.co/go/tools/go/ir"

	"github.com/racevet/racevet/internal/catalog"
)

// heldFunction is the function that a library offers as a package variable, if v is loaded from one. Otherwise it is nil.
func heldFunction(v ir.Value) *types.Func {
	load, ok := v.(*ir.Load)
	if !ok {
		return nil
	}
	variable, ok := load.X.(*ir.Global)
	if !ok {
		return nil
	}
	signature, isFunc := v.Type().Underlying().(*types.Signature)
	if library := catalog.LibraryOf(variable.Pkg.Pkg.Path()); !isFunc || library == nil || !library.FuncsInVariables {
		return nil
	}
	return types.NewFunc(token.NoPos, variable.Pkg.Pkg, variable.Name(), signature)
}
