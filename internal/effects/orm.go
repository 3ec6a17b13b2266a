package effects

import (
	"strings"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

// tableName names the table of the record in the receiver's Value. It is nil if that is not known.
func (m *machine) tableName(r *request) *Value {
	if found := m.modelOf(r.Library.ORM, m.typeOf(m.field(m.recordOf(r.receiver), "Value", flow.Unknown))); found != nil {
		return textValue(found.Name)
	}
	return nil
}

// amount is the value of beego's ColValue: a handle whose one step changes a column from its own value.
func (m *machine) amount(r *request) *Value {
	change := step{clause: catalog.Operators, args: []*Value{r.arg(1)}, guard: m.guard}
	if operator, ok := m.likely(r.arg(0)).integer(); ok && operator == 0 { // ColAdd
		change.clause = catalog.Increment
	} else if ok && operator == 1 { // ColMinus
		change.clause = catalog.Decrement
	}
	h := &handle{library: r.Library}
	h.add(change)
	return handleValue(r.result, h)
}

// changed is the assignment that a step from amount makes. It reports false for any other step.
func (m *machine) changed(name string, change *step) (Assignment, bool) {
	set := Assignment{Column: canon(name), Name: name, Relative: true}
	switch change.clause {
	case catalog.Increment:
		set.Sign, set.Value = m.signed(+1, change.args[0])
	case catalog.Decrement:
		set.Sign, set.Value = m.signed(-1, change.args[0])
	case catalog.Operators:
		set.Value = m.frozen(change.args[0])
	default:
		return set, false
	}
	return set, true
}

// fieldCondition reads a field's name, with any operator after two underscores, and its value.
func (m *machine) fieldCondition(args []*Value) Predicate {
	name, suffix, _ := strings.Cut(m.columnName(args[0]), "__")
	if operator := catalog.BeegoOperators[suffix]; operator != "" && len(args) > 1 {
		return predicate(name, operator, m.frozen(args[1]))
	}
	return Predicate{Op: "other", Mentions: []string{canon(name)}}
}

// useSubject gives the record of a Subject clause its part, once the verb is known.
func (st *statement) useSubject(counts bool) {
	switch {
	case st.subject == nil || st.raw != nil:
	case st.verb == catalog.Get && st.into == nil && !counts:
		st.into = []*Value{st.subject}
	case st.verb == catalog.Set || st.verb == catalog.Insert:
		st.record = st.subject
	}
}
