package model

import (
	"strings"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/trace"
)

// applyPipeline reads the stages of a MongoDB aggregation: the filters with which it begins, and what it then counts or totals.
func (m *Host) applyPipeline(st *statement, pipeline *interp.Value) {
	stages, complete := m.Elements(m.Likely(pipeline))
	filtering := true
	for _, stage := range stages {
		entries, known := m.document(stage)
		if complete = complete && known && len(entries) == 1; !complete {
			break
		}
		switch name, value := entries[0].Key, entries[0].Value; name {
		case "$match":
			if filtering {
				st.Where = append(st.Where, m.conditions(st, []*interp.Value{value})...)
			}
		case "$sort":
		case "$count":
			st.Outputs, filtering = append(st.Outputs, sqltext.Output{Alias: m.spellSQL(value), Aggregate: "count"}), false
		case "$group":
			st.Outputs, filtering = append(st.Outputs, m.accumulators(value)...), false
		case "$out", "$merge":
			m.cannotRead(finding.UnreadText, "the pipeline writes its result")
		default: // the fields may be others from here on
			filtering = false
		}
	}
	if !complete && filtering {
		st.Where = append(st.Where, trace.Predicate{Op: "other"})
	}
}

// accumulators lists what a $group works out, as in {"total": {"$sum": "$amount"}}. A sum of ones is a count.
func (m *Host) accumulators(group *interp.Value) (outputs []sqltext.Output) {
	fields, _ := m.document(group)
	for _, field := range fields {
		how, _ := m.document(field.Value)
		if len(how) != 1 {
			continue
		}
		column, ofField := strings.CutPrefix(m.spellSQL(how[0].Value), "$")
		switch name := strings.TrimPrefix(how[0].Key, "$"); {
		case name == "count", name == "sum" && column == "1":
			outputs = append(outputs, sqltext.Output{Alias: field.Key, Aggregate: "count"})
		case ofField && (name == "sum" || name == "max" || name == "min" || name == "avg"):
			outputs = append(outputs, sqltext.Output{Alias: field.Key, Column: column, Aggregate: name})
		}
	}
	return outputs
}
