package model

import (
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// tableName names the table of the record in the receiver's Value. It is nil if that is not known.
func (m *Host) tableName(r *request) *interp.Value {
	if found := m.modelOf(r.Library.ORM, m.typeOf(m.FieldOf(m.recordOf(r.receiver), "Value", flow.Unknown))); found != nil {
		return interp.TextValue(found.Name)
	}
	return nil
}

// amount is the value of beego's ColValue: a handle whose one step changes a column from its own value.
func (m *Host) amount(r *request) *interp.Value {
	change := step{clause: catalog.Operators, args: []*interp.Value{r.arg(1)}, guard: m.Guard}
	if operator, ok := m.Likely(r.arg(0)).Integer(); ok && operator == 0 { // ColAdd
		change.clause = catalog.Increment
	} else if ok && operator == 1 { // ColMinus
		change.clause = catalog.Decrement
	}
	h := &handle{library: r.Library}
	h.add(change)
	return handleValue(r.result, h)
}

// changed is the assignment that a step from amount makes. It reports false for any other step.
func (m *Host) changed(name string, change *step) (trace.Assignment, bool) {
	set := trace.Assignment{Column: canon(name), Name: name, Relative: true}
	switch change.clause {
	case catalog.Increment:
		set.Sign, set.Value = m.Signed(+1, change.args[0])
	case catalog.Decrement:
		set.Sign, set.Value = m.Signed(-1, change.args[0])
	case catalog.Operators:
		set.Value = m.Frozen(change.args[0])
	default:
		return set, false
	}
	return set, true
}

// fieldCondition reads a field's name, with any operator after two underscores, and its value.
func (m *Host) fieldCondition(args []*interp.Value) trace.Predicate {
	name, suffix, _ := strings.Cut(m.columnName(args[0]), "__")
	if operator := catalog.BeegoOperators[suffix]; operator != "" && len(args) > 1 {
		return predicate(name, operator, m.Frozen(args[1]))
	}
	return trace.Predicate{Op: "other", Mentions: []string{canon(name)}}
}

// useSubject gives the record of a Subject clause its part, once the verb is known.
func (st *statement) useSubject(counts bool) {
	switch {
	case st.subject == nil || st.raw != nil:
	case st.verb == state.Get && st.into == nil && !counts:
		st.into = []*interp.Value{st.subject}
	case st.verb == state.Set || st.verb == state.Insert:
		st.record = st.subject
	}
}
