package program

import (
	"fmt"
	"strings"
)

// This file arranges an operation, its lock and its transaction into the methods of a service.

const (
	parameters = "item, user, amount int64, title string"
	arguments  = "item, user, amount, title"
)

const querier = `
type querier# interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}
`

// methods returns the code of the service's "act" and, for a write-back, of its rival "increment".
func (d Design) methods() string {
	op, increment := d.onKeys(), incrementProfile()
	if d.Engine != Redis {
		op, increment = d.onTables(), d.incrementAccount()
	}
	var helpers string
	if d.Layered {
		op, helpers = d.layer(op)
	}
	check := lines(op.read, op.test)
	if d.Lock.onRead() && d.Place == OuterHandle {
		check = d.onOuterHandle(check)
	}
	// A check whose outcome lies in err alone leaves seen unused.
	variables := lines("var seen "+op.seen, when(!strings.Contains(op.test+op.write, "seen"), "_ = seen"))
	code := helpers + d.method("act", variables, d.arrange(check, d.multi(op.write)))
	if d.Kind != WriteBack {
		return code
	}
	rival := d
	rival.Guard = NoGuard
	switch {
	case d.BareRival:
		rival.Lock, rival.Place, rival.Isolation = NoLock, "", NoTransaction
	case d.Lock.released():
		rival.Place = Around
	}
	return code + d.method("increment", "", rival.arrange("", increment))
}

func (d Design) method(name, variables, body string) string {
	return fmt.Sprintf("\nfunc (s *service#) %s(ctx context.Context, %s) (err error) {\n%s\n}\n",
		name, parameters, lines(variables, "q := "+d.outerHandle(), body, "return nil"))
}

func (d Design) outerHandle() string {
	return map[Library]string{SQL: "s.db", Gorm: "s.db.WithContext(ctx)", GoRedis: "s.cache"}[d.Library]
}

func (d Design) onOuterHandle(statements string) string {
	if d.Isolation == NoTransaction || statements == "" {
		return statements
	}
	return "{\nq := " + d.outerHandle() + "\n" + statements + "\n}"
}

// layer moves the read and the write into methods.
func (d Design) layer(op operation) (layered operation, methods string) {
	handle := map[Library]string{SQL: "querier#", Gorm: "*gorm.DB", GoRedis: "redis.Cmdable"}[d.Library]
	methods = when(d.Library == SQL, querier) + fmt.Sprintf(`
func (s *service#) load(ctx context.Context, q %[1]s, item int64) (seen %[2]s, err error) {
	%[3]s
	return seen, err
}

func (s *service#) store(ctx context.Context, q %[1]s, seen %[2]s, %[4]s) error {
	%[5]s
	return nil
}
`, handle, op.seen, op.read, parameters, op.write)
	op.read, op.write = "seen, err = s.load(ctx, q, item)", try("s.store(ctx, q, seen, "+arguments+")")
	return op, methods
}

// arrange puts the lock in its place, and the transaction or the WATCH around the check and the write.
func (d Design) arrange(check, write string) string {
	lock, before := d.lock(), ""
	switch d.Place {
	case Around:
		before = lock
	case AfterBegin:
		check = lines(lock, check)
	case OuterHandle:
		check = lines(d.onOuterHandle(lock), check)
	case UntilWrite:
		check, write = "", scope(lock, check, write)
	case CheckOnly:
		check = scope(lock, check)
	case AfterCheck:
		write = lines(lock, write)
	case EachApart:
		// Actors change places only at a step, so the gap needs one.
		check, write = scope(lock, check), lines(d.screenUser(), scope(lock, write))
	}
	switch d.Guard {
	case Watch, WatchOtherKey, WatchNoMulti:
		return lines(before, d.watch(lines(check, write)))
	case WatchAfterCheck:
		return lines(before, check, d.watch(write))
	}
	return lines(before, d.transaction(lines(check, write)))
}

func (d Design) transaction(statements string) string {
	if d.Isolation == NoTransaction {
		return statements
	}
	if d.EarlyRead {
		statements = lines(d.screenUser(), statements)
	}
	options := when(d.Isolation != Default, "&sql.TxOptions{Isolation: sql."+string(d.Isolation)+"}")
	switch {
	case d.Callback:
		return try("q.Transaction(func(q *gorm.DB) error {\n" + statements + "\nreturn nil\n}" + when(options != "", ", "+options) + ")")
	case d.Library == Gorm:
		return lines("q = q.Begin("+options+")", "if q.Error != nil {\nreturn q.Error\n}", "defer q.Rollback()",
			statements, try("q.Commit().Error"))
	}
	return lines("tx, err := q.BeginTx(ctx, "+either(options == "", "nil", options)+")", returnErr, "defer tx.Rollback()",
		"{\nq := tx", statements, "}", try("tx.Commit()"))
}

// screenUser reads something that nobody writes.
func (d Design) screenUser() string {
	if d.Engine == Redis {
		return lines("{", `banned, err := q.SIsMember(ctx, "p#:banned", user).Result()`, returnErr, refuseIf("banned"), "}")
	}
	return lines("{", "var banned bool", try(d.scan("&banned", "SELECT banned FROM users# WHERE id = ?", "user")), refuseIf("banned"), "}")
}
