package program

import (
	"cmp"
	"fmt"
	"strings"
)

// This file has the checks on tables. A kind that inserts works on the item's rows in entries#, and any other on its
// one row in accounts#. items# is the parent of both.

const entryType = `
type entry# struct {
	ID     int64
	ItemID int64
	UserID int64
	Number int64
}

func (entry#) TableName() string { return "entries#" }
`

const accountType = `
type account# struct {
	ID       int64
	Title    string
	Amount   int64
	Used     bool
	Closed   bool
	Revision int64
	EditorID int64
}

func (account#) TableName() string { return "accounts#" }
`

func (d Design) schema() []string {
	if d.Engine == Redis {
		return nil
	}
	create := func(table string, columns ...string) string {
		return fmt.Sprintf("CREATE TABLE %s (%s)%s", table, strings.ReplaceAll(lines(columns...), "\n", ", "),
			when(d.Engine == MariaDB, " ENGINE=InnoDB"))
	}
	serial := either(d.Engine == Postgres, "id BIGSERIAL PRIMARY KEY", "id BIGINT AUTO_INCREMENT PRIMARY KEY")
	numbered := when(d.Kind == NextNumber, ", number")
	unique := map[Guard]string{
		Unique:         "UNIQUE (item_id" + numbered + ")",
		UniqueWithUser: "UNIQUE (item_id, user_id" + numbered + ")",
	}[d.Guard]

	tables := []string{
		create("items#", "id BIGINT PRIMARY KEY", "touches BIGINT NOT NULL DEFAULT 0"),
		create("users#", "id BIGINT PRIMARY KEY", "touches BIGINT NOT NULL DEFAULT 0", "banned BOOLEAN NOT NULL DEFAULT FALSE"),
	}
	if !d.inserts() {
		tables = append(tables, create("accounts#", "id BIGINT PRIMARY KEY", "title VARCHAR(40) NOT NULL DEFAULT ''", "amount BIGINT NOT NULL",
			"used BOOLEAN NOT NULL DEFAULT FALSE", "closed BOOLEAN NOT NULL DEFAULT FALSE", "revision BIGINT NOT NULL DEFAULT 0",
			"editor_id BIGINT NOT NULL DEFAULT 0", when(d.Guard == CheckConstraint, "CHECK (amount >= 0)")))
	}
	if d.hasEntries() {
		tables = append(tables, create("entries#", serial, "item_id BIGINT NOT NULL", "user_id BIGINT NOT NULL",
			"number BIGINT NOT NULL DEFAULT 0", unique))
	}
	return tables
}

func (d Design) hasEntries() bool { return d.inserts() || d.Receipt }

// call spells the arguments of a statement, with the placeholders that the library and the engine take.
func (d Design) call(query string, args ...string) string {
	if d.Library == SQL && d.Engine == Postgres {
		for n := range strings.Count(query, "?") {
			query = strings.Replace(query, "?", fmt.Sprint("$", n+1), 1)
		}
	}
	return strings.Join(append([]string{fmt.Sprintf("%q", query)}, args...), ", ")
}

// scan is an expression that reads one row, and gives an error.
func (d Design) scan(into, query string, args ...string) string {
	if d.Library == Gorm {
		return fmt.Sprintf("q.Raw(%s).Scan(%s).Error", d.call(query, args...), into)
	}
	return fmt.Sprintf("q.QueryRowContext(ctx, %s).Scan(%s)", d.call(query, args...), into)
}

// exec is an expression that runs a statement. [Design.finish] takes its result.
func (d Design) exec(query string, args ...string) string {
	return either(d.Library == Gorm, "q.Exec(", "q.ExecContext(ctx, ") + d.call(query, args...) + ")"
}

// finish returns the error of a write and, if its count is heeded, refuses when it has changed nothing.
func (d Design) finish(write string, heeded bool) string {
	switch {
	case d.Library == Gorm && heeded:
		return lines("result := "+write, "if result.Error != nil {\nreturn result.Error\n}", refuseIf("result.RowsAffected == 0"))
	case d.Library == Gorm:
		return try(write + ".Error")
	case heeded:
		return lines("result, err := "+write, returnErr, "changed, err := result.RowsAffected()", returnErr, refuseIf("changed == 0"))
	}
	return "if _, err := " + write + "; err != nil {\nreturn err\n}"
}

// locking spells a row lock as the end of a query and as a call of gorm.
func (d Design) locking(lock Lock) (suffix, clause string) {
	switch lock {
	case ForUpdate, ParentForUpdate:
		return " FOR UPDATE", `.Clauses(clause.Locking{Strength: "UPDATE"})`
	case ForShare, ParentForShare:
		return either(d.Engine == MariaDB, " LOCK IN SHARE MODE", " FOR SHARE"), `.Clauses(clause.Locking{Strength: "SHARE"})`
	}
	return "", ""
}

func (d Design) readLocking() (suffix, clause string) {
	if !d.Lock.onRead() {
		return "", ""
	}
	return d.locking(d.Lock)
}

func (d Design) onTables() operation {
	if d.inserts() {
		op := d.checkEntries()
		op.write = d.insertEntry()
		return op
	}
	suffix, clause := d.readLocking()
	read := d.scan("&seen.ID, &seen.Title, &seen.Amount, &seen.Used, &seen.Closed, &seen.Revision",
		"SELECT id, title, amount, used, closed, revision FROM accounts# WHERE id = ?"+suffix, "item")
	if d.Library == Gorm {
		read = "q" + clause + ".First(&seen, item).Error"
	}
	refusal := "seen.Closed" + map[Kind]string{Stock: " || seen.Amount < amount", Claim: " || seen.Used"}[d.Kind]
	return operation{
		seen:  "account#",
		read:  "err = " + read,
		test:  lines(returnErr, refuseIf(refusal)),
		write: lines(d.updateAccount(), when(d.Receipt, d.addEntry("0"))),
	}
}

func (d Design) checkEntries() operation {
	const from = " FROM entries# WHERE item_id = ?"
	suffix, clause := d.readLocking()
	entries := "q" + clause + `.Model(&entry#{}).Where("item_id = ?", item)`
	gorm := d.Library == Gorm
	notFound := either(gorm, "gorm.ErrRecordNotFound", "sql.ErrNoRows")
	full := lines(returnErr, refuseIf(either(d.Kind == Cap, "seen >= s.limit", "seen > 0")))

	op := operation{seen: "int64", test: full}
	switch {
	case d.Kind == NextNumber && d.Rows:
		op.read = either(gorm,
			lines("var last entry#", "err = "+entries+`.Order("number DESC").Take(&last).Error`, "seen = last.Number"),
			"err = "+d.scan("&seen", "SELECT number"+from+" ORDER BY number DESC LIMIT 1"+suffix, "item"))
		op.test = returnErrBut(notFound)
	case d.Kind == NextNumber:
		op.read = "err = " + either(gorm,
			entries+`.Select("COALESCE(MAX(number), 0)").Scan(&seen).Error`,
			d.scan("&seen", "SELECT COALESCE(MAX(number), 0)"+from, "item"))
		op.test = returnErr
	case !d.Rows:
		op.read = "err = " + either(gorm, entries+".Count(&seen).Error", d.scan("&seen", "SELECT COUNT(*)"+from, "item"))
	case d.Kind == Duplicate:
		op.seen = "entry#"
		op.read = "err = " + either(gorm, entries+".First(&seen).Error", d.scan("&seen.ID", "SELECT id"+from+suffix, "item"))
		op.test = lines(refuseIf("err == nil"), returnErrBut(notFound))
	case gorm:
		op.read = lines("var entries []entry#", "err = "+entries+".Find(&entries).Error", "seen = int64(len(entries))")
	default:
		op.read = lines("var rows *sql.Rows", "rows, err = q.QueryContext(ctx, "+d.call("SELECT id"+from+suffix, "item")+")",
			"if err == nil {\nfor rows.Next() {\nseen++\n}\nerr = rows.Err()\n}")
	}
	return op
}

func (d Design) insertEntry() string {
	if d.Guard != Condition {
		return d.addEntry(either(d.Kind == NextNumber, "seen + 1", "0"))
	}
	insert := "INSERT INTO entries# (item_id, user_id) SELECT ?, ?" + when(d.Engine == MariaDB, " FROM DUAL")
	if d.Kind == Cap {
		return d.finish(d.exec(insert+" WHERE (SELECT COUNT(*) FROM entries# WHERE item_id = ?) < ?", "item", "user", "item", "s.limit"), true)
	}
	return d.finish(d.exec(insert+" WHERE NOT EXISTS (SELECT 1 FROM entries# WHERE item_id = ?)", "item", "user", "item"), true)
}

func (d Design) addEntry(number string) string {
	return d.finish(either(d.Library == Gorm,
		"q.Create(&entry#{ItemID: item, UserID: user, Number: "+number+"})",
		d.exec("INSERT INTO entries# (item_id, user_id, number) VALUES (?, ?, ?)", "item", "user", number)), false)
}

// term is a piece of SQL with the Go expression for its placeholder, if it has one.
type term struct{ sql, arg string }

// assignment sets a column. Without sql, it sets it to the argument.
type assignment struct {
	column string
	term
}

func set(column, value string) assignment { return assignment{column, term{arg: value}} }

func add(column, sign, value string) assignment {
	return assignment{column, term{column + " " + sign + " ?", value}}
}

func (d Design) versioned() bool { return d.Guard == Version || d.Guard == VersionIgnored }

// predicate is what an update asks beside the id.
func (d Design) predicate() term {
	repeats := d.Guard == Condition || d.Guard == ConditionIgnored
	switch {
	case d.versioned():
		return term{"revision = ?", "seen.Revision"}
	case d.Guard == OtherCondition:
		return term{"closed = ?", "false"}
	case repeats && d.Kind == Stock:
		return term{"amount >= ?", "amount"}
	case repeats:
		return term{"used = ?", "false"}
	}
	return term{}
}

func (d Design) updateAccount() string {
	// MariaDB counts only rows that change. With the editor in each write, two equal amounts do not hide a race.
	changes := []assignment{set("editor_id", "user")}
	var edit string
	switch sign := either(d.Kind == Stock, "-", "+"); {
	case d.Kind == Claim:
		changes = append(changes, set("used", "true"))
	case d.Kind == WriteBack && d.Narrow:
		changes = append(changes, set("title", "title"))
	case d.Kind == WriteBack && d.Library == Gorm && d.predicate() == term{}:
		return lines("seen.Title = title", "seen.EditorID = user", try("q.Save(&seen).Error"))
	case d.Kind == WriteBack:
		edit = "seen.Title = title"
		changes = append(changes, set("title", "seen.Title"), set("amount", "seen.Amount"), set("used", "seen.Used"))
	case d.Narrow:
		changes = append(changes, add("amount", sign, "amount"))
	default:
		changes = append(changes, set("amount", "seen.Amount "+sign+" amount"))
	}
	if d.versioned() {
		changes = append(changes, set("revision", "seen.Revision + 1"))
	}
	heeded := d.Guard == Condition || d.Guard == OtherCondition || d.Guard == Version
	return lines(edit, d.finish(d.update(changes, d.predicate()), heeded))
}

// incrementAccount is the rival of a write-back.
func (d Design) incrementAccount() string {
	changes := []assignment{add("amount", "+", "amount")}
	if d.versioned() && !d.BareRival {
		changes = append(changes, add("revision", "+", "1"))
	}
	return d.finish(d.update(changes, term{}), false)
}

func (d Design) update(changes []assignment, predicate term) string {
	var columns, entries, args []string
	for _, change := range changes {
		columns = append(columns, change.column+" = "+cmp.Or(change.sql, "?"))
		value := either(change.sql == "", change.arg, "gorm.Expr("+d.call(change.sql, change.arg)+")")
		entries = append(entries, fmt.Sprintf("%q: %s", change.column, value))
		args = append(args, change.arg)
	}
	where, whereArgs := "id = ?", []string{"item"}
	if predicate.sql != "" {
		where, whereArgs = where+" AND "+predicate.sql, append(whereArgs, predicate.arg)
	}
	if d.Library == Gorm {
		return fmt.Sprintf("q.Model(&account#{}).Where(%s).Updates(map[string]any{%s})",
			d.call(where, whereArgs...), strings.Join(entries, ", "))
	}
	return d.exec("UPDATE accounts# SET "+strings.Join(columns, ", ")+" WHERE "+where, append(args, whereArgs...)...)
}
