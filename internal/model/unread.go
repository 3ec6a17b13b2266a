package model

import (
	"regexp"
	"slices"

	"github.com/racevet/racevet/internal/catalog"
	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/interp"
)

var (
	dataStatement = regexp.MustCompile(`(?is)^\s*(SELECT\s.*\sFROM\s|INSERT\s+INTO\s|UPDATE\s+\S+\s+SET\s|` +
		`DELETE\s+FROM\s|WITH\s+\S+\s+AS\s*\()`)
	// inspection matches statements that ask about the database or tidy it, and touch no row.
	inspection = regexp.MustCompile(`(?i)^\s*(SHOW|PRAGMA|DESCRIBE|VACUUM|ANALYZE|CHECKPOINT|REINDEX)\b`)
)

// noteUnread counts an outside call as a store call that is not understood, if it looks like one.
func (m *Host) noteUnread(r *request) {
	known, canFail := r.Library != nil, r.context != nil || r.result.CanFail()
	if (known && r.Has(catalog.Unread)) || (!known && canFail && (r.Has(catalog.Unread) || slices.ContainsFunc(r.args, m.isSQL))) {
		m.cannotRead(finding.UnknownLibrary, r.callee.Lacking())
	}
}

func (m *Host) isSQL(v *interp.Value) bool {
	return m.isText(v) && dataStatement.MatchString(m.spellSQL(v))
}
