package model

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/interp"
	"github.com/racevet/racevet/internal/sqltext"
	"github.com/racevet/racevet/internal/trace"
)

// A transaction's level is the first of these that is set:
//
//	db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelSerializable})    in its options
//	db.BeginTx(ctx, s.options)                                           in options out of sight, if the program names just one level
//	sql.Open("pgx", url+"?default_transaction_isolation=serializable")   for every connection
//
// A SET TRANSACTION within it overrides them all.

// levels is what some code says of isolation.
type levels struct {
	// session lists the levels that it sets for connections, and named those that it can give to a transaction.
	session, named []sqltext.Isolation
}

// only is the one level in a list, or else the default.
func only(list []sqltext.Isolation) sqltext.Isolation {
	if len(list) == 0 || slices.Min(list) != slices.Max(list) {
		return sqltext.DefaultIsolation
	}
	return list[0]
}

// standardLevels holds those of database/sql, from LevelDefault to LevelLinearizable.
var standardLevels = []sqltext.Isolation{
	sqltext.DefaultIsolation, sqltext.ReadCommitted, sqltext.ReadCommitted, sqltext.ReadCommitted,
	sqltext.RepeatableRead, sqltext.RepeatableRead, sqltext.Serializable, sqltext.Serializable,
}

// levelOf reads a constant of database/sql, which is a number, or of pgx, which is a name.
func levelOf(constant string) sqltext.Isolation {
	if len(constant) == 1 && constant[0] >= '0' && int(constant[0]-'0') < len(standardLevels) {
		return standardLevels[constant[0]-'0']
	}
	return sqltext.ParseIsolation(constant)
}

// isolation is the level of a transaction that is begun here with these arguments.
func (m *Host) isolation(args []*interp.Value) sqltext.Isolation {
	own, program := m.tables.levelsIn(m.CurrentCall().Func.Package()), levels{}
	if !m.CurrentCall().Func.Package().Borrowed {
		program = m.tables.levels()
	}
	for _, arg := range args {
		if m.Narrow(arg).Type.Deref().Base() != "TxOptions" && m.typeOf(arg).Base() != "TxOptions" {
			continue
		}
		options := m.recordOf(m.Likely(arg))
		for _, field := range []string{"Isolation", "IsoLevel"} {
			if level := m.Likely(m.FieldOf(options, field, flow.Unknown)); level.Op == trace.OpConst && levelOf(level.Text) != 0 {
				return levelOf(level.Text)
			} else if level.Op != trace.OpZero && (level.Home != nil || m.Narrow(arg).Home != nil) && only(program.named) != 0 {
				return only(program.named)
			}
		}
	}
	return cmp.Or(only(own.session), only(program.session))
}

const levelName = `(?:%27|['"\s])*((?:serializable|repeatable|read)[\w%+\\ -]*)`

var (
	// levelOption matches a connection's option in a URL or a DSN, levelKey its name alone, and levelValue its value alone.
	levelOption = regexp.MustCompile(`(?i)(?:transaction|tx)_isolation(?:=|%3D)` + levelName)
	levelKey    = regexp.MustCompile(`(?i)^(?:default_)?(?:transaction|tx)_isolation$`)
	levelValue  = regexp.MustCompile(`(?i)^` + levelName + `'?$`)
)

func (ts *Tables) levelsIn(pkg *flow.Package) levels {
	return ts.sessions.Get(pkg, func() (found levels) {
		add := func(list *[]sqltext.Isolation, level sqltext.Isolation) {
			if level != sqltext.DefaultIsolation {
				*list = append(*list, level)
			}
		}
		constants := slices.DeleteFunc(slices.Clone(pkg.Operands), func(o *flow.Operand) bool { return o.Kind != flow.Constant })
		hasKey := slices.ContainsFunc(constants, func(o *flow.Operand) bool { return levelKey.MatchString(o.Text) })
		for _, o := range constants {
			var match []string
			switch name := o.Type.Base(); {
			case name == "IsolationLevel", name == "TxIsoLevel":
				add(&found.named, levelOf(o.Text))
			case strings.Contains(o.Text, "_isolation") && !strings.HasPrefix(strings.ToUpper(o.Text), "SET "):
				match = levelOption.FindStringSubmatch(o.Text)
			case hasKey:
				match = levelValue.FindStringSubmatch(o.Text)
			}
			if match != nil {
				add(&found.session, sqltext.ParseIsolation(strings.TrimSuffix(match[1], "%27")))
			}
		}
		return found
	})
}

// readLevels leaves out borrowed packages, which open connections of their own.
func (ts *Tables) readLevels() (all levels) {
	for _, u := range ts.program.Units {
		if !u.Borrowed {
			found := ts.levelsIn(u.Package)
			all.session, all.named = append(all.session, found.session...), append(all.named, found.named...)
		}
	}
	return all
}
