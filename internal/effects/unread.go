package effects

import (
	"regexp"
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/flow"
)

var (
	dataStatement = regexp.MustCompile(`(?is)^\s*(SELECT\s.*\sFROM\s|INSERT\s+INTO\s|UPDATE\s+\S+\s+SET\s|DELETE\s+FROM\s|WITH\s+\S+\s+AS\s*\()`)
	// inspection matches statements that ask about the database, and touch no row.
	inspection = regexp.MustCompile(`(?i)^\s*(SHOW|PRAGMA|DESCRIBE)\s`)
)

// noteUnread counts an outside call as a store call that is not understood, if it looks like one.
func (m *machine) noteUnread(r *request) {
	canFail := r.context != nil || r.result.Failure ||
		r.result.Kind == flow.Results && slices.ContainsFunc(r.result.Args, func(t *flow.Type) bool { return t.Failure })
	reason := "the catalog lacks " + r.callee.Package
	switch {
	case r.Has(catalog.Unread) && r.Library != nil:
		reason = "the catalog does not describe " + r.callee.Name
	case r.Library != nil || !canFail:
		return
	case !r.Has(catalog.Unread) && !slices.ContainsFunc(r.args, m.isSQL):
		return
	}
	m.stores = append(m.stores, m.pos())
	m.cannotRead(reason)
}

func (m *machine) isSQL(v *Value) bool {
	return m.isText(v) && dataStatement.MatchString(m.spellSQL(v))
}
