package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
)

// extended is h with a request's arguments added as steps.
func (m *machine) extended(r *request, h *handle) *handle {
	if !h.inPlace {
		derived := *h
		h, derived.inPlace, derived.event, derived.fields = &derived, r.Has(catalog.InPlace), nil, nil
		if receiver := m.narrow(orNil(r.receiver)); h.last == nil && m.likely(receiver).op == opAddr && m.likely(receiver).cell.typ.Kind == flow.Map {
			h.add(step{clause: catalog.Where, args: []*Value{compose(opBoxed, m.likely(receiver).cell.typ, receiver.unboxed())}, guard: m.guard})
		}
	}
	if r.Verb != catalog.NoVerb {
		h.add(step{verb: r.Verb, guard: m.guard})
	}
	for _, t := range r.typeArgs {
		if m.program.decls[t.Deref().Name] != nil && r.receiver != nil {
			h.add(step{clause: catalog.From, args: []*Value{zeroOf(t)}, guard: m.guard})
		}
	}
	for i, clause := range r.Takes {
		args := r.args[min(i, len(r.args)):]
		if i < len(r.Takes)-1 {
			args = args[:min(1, len(args))]
		}
		if markup := r.Library.Markup; markup != nil && len(args) > 0 && m.isText(args[0]) && (clause == catalog.Raw || clause == catalog.From) {
			args = slices.Concat([]*Value{textValue(markup.Replace(m.spellSQL(args[0])))}, args[1:])
		}
		if clause == catalog.Raw && len(args) > 0 && m.likely(args[0]).op == opHandle {
			clause = catalog.Prepared // a builder stands for the text
		}
		switch clause {
		case catalog.Ignored:
		case catalog.Prepared:
			prepared := m.handleOf(r.arg(i), r.Library)
			h.last, h.name = prepared.last, prepared.name
		case catalog.Scopes:
			for _, scope := range args {
				h = m.handleOf(m.call(scope, []*Value{handleValue(r.result, h)}, r.result), r.Library)
			}
		default:
			if r.open && i == len(r.Takes)-1 && (clause == catalog.Columns || clause == catalog.Omit) {
				args = append(slices.Clip(args), unknown(stringType))
			}
			h.add(step{clause: clause, args: args, guard: m.guard})
		}
	}
	return h
}

func (m *machine) stepCall(r *request, h *handle) *Value {
	first := firstResult(r.result)
	if library := m.program.libraryOf(first); library == nil && first.Kind != flow.String || first.Failure || r.result.Kind == flow.String {
		for _, arg := range r.args {
			if callback := m.plain(arg); callback.op == opClosure {
				m.maybeCall(callback, nil)
			}
		}
		return m.opaque(r.result, r.callee.Name, r.all())
	}
	extended := handleValue(first, m.extended(r, h))
	result := m.first(r, extended)
	if first.Kind == flow.String && len(result.args) > 1 { // ToSql gives text and arguments, which both stand for the query
		result.args[1] = extended
	}
	return result
}

// statement is an operation on a table, as its steps describe it.
type statement struct {
	Query
	library *catalog.Library
	verb    catalog.Verb
	table   string

	raw           *Value
	arguments     []*Value
	into          []*Value
	record, keyed *Value
	subject       *Value
	columns, omit []string
	// listed says when each of columns is.
	listed map[string]cond.Cond
	values []*Value

	all, skipsZero, byKey, omitsUnknown bool
	// associations says that the records which a record holds are written whole too.
	associations bool
	// overwritesAll says that an upsert sets every column of the row that it finds.
	overwritesAll bool
}

func (m *machine) statementOf(h *handle, library *catalog.Library) *statement {
	var steps []*step
	for s := h.last; s != nil; s = s.previous {
		if m.Meet(s.guard, m.guard) {
			if s.verb == catalog.NoVerb && s.clause == catalog.Ignored {
				break
			}
			steps = append(steps, s)
		}
	}
	st := &statement{library: library, listed: map[string]cond.Cond{}}
	for _, s := range slices.Backward(steps) {
		if s.verb != catalog.NoVerb && (st.verb == catalog.NoVerb || !library.Resets) {
			st.verb = s.verb
		}
		m.applyStep(st, s.clause, s.args)
	}
	return st
}
