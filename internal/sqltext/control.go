package sqltext

import (
	"strings"

	"github.com/racevet/racevet/internal/sqltext/syntax"
)

// control reads the statements that hold no query: transactions, table locks, TRUNCATE and DDL.
func control(list syntax.List) (Statement, bool) {
	switch {
	case list.Take("begin", "start transaction"):
		return Statement{Verb: Begin, Isolation: isolation(list), Partial: list.HasKind(syntax.Hole)}, true
	case list.Take("commit", "end"):
		return Statement{Verb: Commit}, true
	case list.Take("rollback", "abort") && !list.Has("to"): // ROLLBACK TO keeps the transaction open.
		return Statement{Verb: Rollback}, true
	case list.Take("set"):
		return setIsolation(list), true
	case list.Take("lock"):
		return tableLock(list), true
	case list.Take("unlock"):
		return Statement{Verb: Unlock}, true
	case list.Take("truncate"):
		list.Skip("table", "only")
		s := Statement{Verb: Delete, Truncates: true}
		(&reader{}).sources(&s, list)
		return s, true
	case list.Take("create", "alter", "drop", "rename"):
		return Statement{Verb: Define}, true
	}
	return Statement{}, false
}

func isolation(list syntax.List) Isolation {
	switch {
	case list.Has("serializable", "immediate", "exclusive"):
		return Serializable
	case list.Has("repeatable read"):
		return RepeatableRead
	case list.Has("read committed", "read uncommitted"):
		return ReadCommitted
	}
	return DefaultIsolation
}

// ParseIsolation reads the name of a level, as SQL or a connection's options spell it.
func ParseIsolation(name string) Isolation { return isolation(fragment(separators.Replace(name))) }

var separators = strings.NewReplacer("-", " ", "_", " ", "+", " ", "%20", " ", `\`, "")

func setIsolation(list syntax.List) Statement {
	list.Skip("session", "local", "global", "@@")
	if strings.HasSuffix(list.At(0).Text, "_isolation") {
		list = fragment(separators.Replace(list.At(len(list) - 1).Text))
	} else if !list.Has("isolation level") {
		return Statement{}
	}
	return Statement{Verb: SetIsolation, Isolation: isolation(list), Partial: list.HasKind(syntax.Hole)}
}

func tableLock(list syntax.List) Statement {
	list.Skip("table", "tables", "only")
	s := Statement{Verb: Lock, Table: tableName(list.Next())}
	// MySQL's lock, which says READ or WRITE, lasts until UNLOCK TABLES.
	s.UntilCommit = !list.Has("read", "write")
	// These modes do not conflict with themselves.
	s.SharedLock = list.Has("share mode", "in row exclusive") || list.Has("read") && !list.Has("write")
	return s
}

func advisoryLocks(list syntax.List) []Statement {
	var locks []Statement
	list.Walk(func(in syntax.List, i int) {
		switch name, args := in.Call(i); {
		case name == "get_lock":
			key, timeout, _ := args.Cut(",")
			locks = append(locks, Statement{Verb: Lock, LockKey: ReadExpr(key), TryLock: !timeout.Starts("-")})
		case name == "release_lock", name == "release_all_locks", strings.HasPrefix(name, "pg_advisory_unlock"):
			locks = append(locks, Statement{Verb: Unlock, LockKey: ReadExpr(args), SharedLock: strings.HasSuffix(name, "_shared")})
		case strings.HasPrefix(name, "pg_advisory_"), strings.HasPrefix(name, "pg_try_advisory_"):
			locks = append(locks, Statement{
				Verb:        Lock,
				LockKey:     ReadExpr(args),
				TryLock:     strings.HasPrefix(name, "pg_try_"),
				UntilCommit: strings.Contains(name, "_xact_"),
				SharedLock:  strings.HasSuffix(name, "_shared"),
			})
		}
	})
	return locks
}
