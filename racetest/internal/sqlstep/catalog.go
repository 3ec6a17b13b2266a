package sqlstep

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/racevet/racevet/racetest/internal/outcome"
	"github.com/racevet/racevet/racetest/internal/sched"
)

// maxRows bounds a table that is compared between orders.
const maxRows = 10000

// table is what the catalog says of a name. Tables of one name in several schemas are taken together.
type table struct {
	// visible and elsewhere are its quoted names, in the search path and outside it.
	visible, elsewhere []string
	// opaque says that using it may touch other tables, as with a view or a trigger. A routine may also write to them.
	opaque, routine   bool
	parents, children []string
	roles             map[string]outcome.Role
}

// catalog holds the tables, views and routines by their names in lower case.
type catalog map[string]*table

func readCatalog(ctx context.Context, admin *sql.DB, engine *Engine) (_ catalog, err error) {
	rows, err := admin.QueryContext(ctx, engine.catalog)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	c := catalog{}
	for rows.Next() {
		var fact, name, detail string
		if err := rows.Scan(&fact, &name, &detail); err != nil {
			return nil, err
		}
		c.add(fact, strings.ToLower(name), detail)
	}
	return c, rows.Err()
}

func (c catalog) table(name string) *table {
	if c[name] == nil {
		c[name] = &table{roles: map[string]outcome.Role{}}
	}
	return c[name]
}

func (c catalog) add(fact, name, detail string) {
	t := c.table(name)
	switch fact {
	case "table":
		t.visible = append(t.visible, detail)
	case "elsewhere":
		t.elsewhere = append(t.elsewhere, detail)
	case "opaque":
		t.opaque = true
	case "routine":
		t.routine = true
	case "parent":
		parent := strings.ToLower(detail)
		t.parents = append(t.parents, parent)
		c.table(parent).children = append(c.table(parent).children, name)
	case "reference":
		t.roles[detail] = outcome.Reference
	case "serial":
		t.roles[detail] = outcome.Serial
	}
}

// footprint is the tables that a statement may touch.
type footprint struct {
	named []string
	// changed adds those that a cascade reaches, and parents those that a foreign key is checked against.
	changed, parents []string
	opaque, routine  bool
}

func (c catalog) footprint(statement string, k kind) footprint {
	var f footprint
	lower := strings.ToLower(statement)
	for name := range c {
		if mentions(lower, name) {
			f.named = append(f.named, name)
		}
	}
	slices.Sort(f.named)
	f.changed = slices.Clone(f.named)
	cascades := k == write && overwritePattern.MatchString(lower)
	for i := 0; i < len(f.changed); i++ {
		t := c[f.changed[i]]
		f.opaque, f.routine = f.opaque || t.opaque, f.routine || t.routine
		f.parents = append(f.parents, t.parents...)
		for _, child := range t.children {
			if cascades && !slices.Contains(f.changed, child) {
				f.changed = append(f.changed, child)
			}
		}
	}
	return f
}

func (f footprint) access(k kind) sched.Access {
	everything := []string{sched.Everything}
	vague := f.opaque || len(f.named) == 0
	switch {
	case k == read && !f.routine && vague:
		return sched.Access{Store: store, Reads: everything}
	case k == read && !f.routine:
		return sched.Access{Store: store, Reads: f.named}
	case k == unknown || f.routine || vague:
		return sched.Access{Store: store, Writes: everything}
	}
	return sched.Access{Store: store, Reads: f.parents, Writes: f.changed}
}

// watch has the scheduler compare the tables that a statement may change.
func (d *database) watch(caller *sched.Caller, c catalog, statement string, k kind, f footprint) error {
	if k == write && len(f.named) == 0 {
		return caller.Refuse(errors.New("the table that it writes is not visible to a new connection, so the stored state " +
			"cannot be compared; name the database or schema in the DSN, or give an invariant"))
	}
	names := f.changed
	if k == unknown || f.opaque || f.routine {
		names = slices.Sorted(maps.Keys(c))
	}
	for _, name := range names {
		t := c[name]
		sources := slices.Clone(t.visible)
		for _, quoted := range t.elsewhere {
			schema, _, _ := strings.Cut(strings.ToLower(quoted), ".")
			onlyThere := len(t.visible) == 0 && slices.Contains(f.changed, name)
			if onlyThere || mentions(strings.ToLower(statement), strings.Trim(schema, `"`)) {
				sources = append(sources, quoted)
			}
		}
		for _, quoted := range sources {
			err := caller.Watch(d.identity+" "+quoted, func(ctx context.Context) ([]outcome.Record, error) {
				return t.read(ctx, d.admin, name, quoted)
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *table) read(ctx context.Context, admin *sql.DB, name, quoted string) (records []outcome.Record, err error) {
	rows, err := admin.QueryContext(ctx, fmt.Sprintf("SELECT * FROM %s LIMIT %d", quoted, maxRows+1))
	if err != nil {
		return nil, fmt.Errorf("read table %s: %w", name, err)
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	columns, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	values, targets := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		targets[i] = &values[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
		record := outcome.Record{Kind: name}
		for i, column := range columns {
			record.Fields = append(record.Fields, outcome.Field{Name: column, Value: plain(values[i]), Role: t.roles[column]})
		}
		records = append(records, record)
	}
	if len(records) > maxRows {
		return nil, fmt.Errorf("table %s has more than %d rows, too many to compare; give an invariant", name, maxRows)
	}
	return records, rows.Err()
}
