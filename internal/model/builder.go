package model

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/state"
	"github.com/racevet/racevet/internal/trace"
)

// extended is h with a request's arguments added as steps.
func (m *Host) extended(r *request, h *handle) *handle {
	if !h.inPlace || r.Has(catalog.Copies) || (r.Action == catalog.Run && !r.Library.Resets) {
		derived := *h
		h, derived.inPlace, derived.event, derived.fields = &derived, r.Has(catalog.InPlace), nil, nil
		// A condition that is a map can start a chain, as in Eq{"id": 1}.And(...).
		receiver := m.Likely(interp.OrNil(r.receiver))
		if h.last == nil && receiver.Op == trace.OpAddr && receiver.Cell.Type.Kind == flow.Map {
			condition := m.Compose(trace.OpBoxed, receiver.Cell.Type, receiver)
			h.add(step{clause: catalog.Where, args: []*interp.Value{condition}, guard: m.Guard})
		}
	}
	if r.Verb != state.NoVerb {
		h.add(step{verb: r.Verb, guard: m.Guard})
	}
	if r.Implies != catalog.Ignored {
		h.add(step{clause: r.Implies, guard: m.Guard})
	}
	if catalog.NamesOrder(r.callee.Name) {
		h.add(step{clause: catalog.Ordering, guard: m.Guard})
	}
	if r.Has(catalog.Word) {
		h.add(step{clause: catalog.Suffix, args: []*interp.Value{interp.TextValue(r.callee.Name)}, guard: m.Guard})
	}
	if r.Template != "" {
		r.args = m.phrased(r)
	}
	if r.Library.TxInContext && r.context != nil && r.Action == catalog.Step {
		h.tx = m.txOf(h, r)
	}
	for _, t := range r.typeArgs {
		if m.Program.Decl(t.Deref().Name) != nil && r.receiver != nil {
			h.add(step{clause: catalog.From, args: []*interp.Value{m.ZeroOf(t)}, guard: m.Guard})
		}
	}
	for i, clause := range r.Takes {
		args := r.args[min(i, len(r.args)):]
		if i < len(r.Takes)-1 {
			args = args[:min(1, len(args))]
		}
		if markup := r.Library.Markup; markup != nil && len(args) > 0 && m.isText(args[0]) && (clause == catalog.Raw || clause == catalog.From) {
			args = slices.Concat([]*interp.Value{interp.TextValue(markup.Replace(m.spellSQL(args[0])))}, args[1:])
		}
		if clause == catalog.Raw && len(args) > 0 && m.Likely(args[0]).Op == trace.OpHandle {
			clause = catalog.Prepared // a builder stands for the text
		}
		if clause == catalog.Suffix && len(args) > 0 && m.Likely(args[0]).Op == trace.OpClosure { // it adds to the text that it is given
			args = []*interp.Value{interp.OrNil(m.Call(args[0], []*interp.Value{interp.EmptyText}, interp.StringType))}
		}
		switch clause {
		case catalog.Ignored:
		case catalog.Prepared:
			prepared := m.handleOf(r.arg(i), r.Library)
			h.last, h.name = prepared.last, prepared.name
		case catalog.Parts:
			m.addParts(h, args)
		case catalog.Scopes:
			for _, scope := range args {
				h = m.scoped(h, scope, r)
			}
		default:
			if r.open && i == len(r.Takes)-1 && (clause == catalog.Columns || clause == catalog.Omit) {
				args = append(slices.Clip(args), m.Unknown(interp.StringType))
			}
			h.add(step{clause: clause, args: args, guard: m.Guard})
		}
	}
	return h
}

// addParts adds the steps of queries that were made on their own. A term among them is a condition, and so may be what is not known.
func (m *Host) addParts(h *handle, parts []*interp.Value) {
	for _, part := range parts {
		made := handleIn(m.Likely(part))
		if embedded := m.embeddedHandle(m.Narrow(part)); made == nil && embedded != nil {
			made = handleIn(m.Likely(embedded))
		}
		if made == nil || (m.termStep(part) != nil && made.last.previous != nil) {
			h.add(step{clause: catalog.Where, args: []*interp.Value{part}, guard: m.Guard})
			continue
		}
		for _, s := range made.steps() {
			h.add(*s)
		}
	}
}

// scoped is h after a function has added to it. One that is out of sight may add any condition.
func (m *Host) scoped(h *handle, scope *interp.Value, r *request) *handle {
	scoped := interp.OrNil(m.Call(scope, []*interp.Value{handleValue(r.result, h)}, r.result))
	if scoped.Op == trace.OpTuple {
		scoped = scoped.Args[0]
	}
	after := m.handleOf(scoped, r.Library)
	if after.last != nil || h.last == nil {
		return after
	}
	h.add(step{clause: catalog.WhereOther, args: []*interp.Value{interp.NilValue}, guard: m.Guard})
	return h
}

func (m *Host) stepCall(r *request, h *handle) *interp.Value {
	first := r.result.First()
	if library := m.Program.LibraryOf(first); library == nil && first.Kind != flow.String || first.Failure || r.result.Kind == flow.String {
		for _, arg := range r.args {
			if callback := m.Plain(arg); callback.Op == trace.OpClosure {
				m.MaybeCall(callback, nil)
			}
		}
		result := m.Opaque(r.result, r.callee.Name, r.all())
		m.loosenTargets(r.args, result)
		return result
	}
	if len(r.Takes) == 0 && r.Template == "" { // nothing says what its arguments are for
		m.loosenTargets(r.args, m.Unknown(flow.Unknown))
	}
	extended := handleValue(first, m.extended(r, h))
	result := m.first(r, extended)
	if first.Kind == flow.String && len(result.Args) > 1 { // ToSql gives text and arguments, which both stand for the query
		result.Args[1] = extended
	}
	return result
}

// statement is an operation on a table, as its steps describe it.
type statement struct {
	trace.Query
	library   *catalog.Library
	verb      state.Verb
	table     string
	model     *mapping
	modelType *flow.Type

	raw           *interp.Value
	arguments     []*interp.Value
	into          []*interp.Value
	record, keyed *interp.Value
	subject       *interp.Value
	columns, omit []string
	// inGroups and outsideGroups choose a record's fields by the groups in their tags.
	inGroups, outsideGroups []string
	// forced lists the columns that are written even if zero.
	forced []string
	// listed says when each of columns is.
	listed map[string]cond.Cond
	values []*interp.Value

	all, skipsZero, byKey, omitsUnknown bool
	// dropsZero says that even a column that is named is left out if zero, and allBools that no bool is.
	dropsZero, allBools bool
	unversioned         bool
	// refills says that the write gives its row back to the model.
	refills bool
	// associations says that the records which a record holds are written whole too.
	associations bool
	// unscoped says that soft-deleted rows count too.
	unscoped bool
	// exists says that the query stands within an EXISTS.
	exists   bool
	conflict conflict
	// ifMissing and always hold the arguments that give values to the row that a read creates; always also to one that it finds.
	ifMissing, always [][]*interp.Value
	// sought lists the reads of joined tables that must find something.
	sought []*sqltext.Statement
	// exclusions lists the subqueries that must find nothing.
	exclusions []exclusion
	// preloads names the lists that are read with the record.
	preloads []string
	// list is set where the statement is about a record's list.
	list *association
}

func (m *Host) statementOf(h *handle, library *catalog.Library) *statement {
	var steps []*step
	for s := h.last; s != nil; s = s.previous {
		if m.Meet(s.guard, m.Guard) {
			if s.verb == state.NoVerb && s.clause == catalog.Ignored {
				break
			}
			steps = append(steps, s)
		}
	}
	st := &statement{library: library, listed: map[string]cond.Cond{}}
	for _, s := range slices.Backward(steps) {
		if s.verb != state.NoVerb && (st.verb == state.NoVerb || !library.Resets) {
			st.verb = s.verb
		}
		m.applyStep(st, s.clause, s.args)
	}
	return st
}
