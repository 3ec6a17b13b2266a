package link

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

// boilerWrite is a method that sqlboiler has generated to write a record. The catalog stands in for its body.
type boilerWrite struct {
	catalog.Func
	table string
}

// asBoilerWrite reports whether f is such a method, by its boil.Columns parameter and the table that its text names.
func asBoilerWrite(u *Unit, f *flow.Func) (boilerWrite, bool) {
	if !f.Method || f.Literal || !u.Notes.Generated(f.File) {
		return boilerWrite{}, false
	}
	at := slices.IndexFunc(f.Params(), func(t *flow.Type) bool { return t.Base() == "Columns" })
	if at < 0 {
		return boilerWrite{}, false
	}
	described, ok := catalog.BoilerWrite((&flow.Type{Name: f.Decl}).Base(), f.Params()[at].Package())
	if !ok {
		return boilerWrite{}, false
	}
	for _, in := range f.Body().Instrs {
		for _, arg := range in.Args {
			if arg >= 0 || in.Op != flow.Call || u.Operands[^arg].Kind != flow.Constant {
				continue
			}
			if table := catalog.BoilerTable(u.Operands[^arg].Text); table != "" {
				return boilerWrite{described, table}, true
			}
		}
	}
	return boilerWrite{}, false
}
