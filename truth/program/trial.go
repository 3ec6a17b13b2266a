package program

import "fmt"

// Trial is a state of the store, and two requests that meet in it: of two users, for the same item.
//
// The invariant is the same for every kind: each request that succeeds raises the measure by one, and no more
// than Room succeed. Reset and Measure are SQL, or Lua if the engine is Redis.
type Trial struct {
	Reset   []string
	Measure string
	Room    int
	// Limit is the service's setting for a cap.
	Limit    int64
	Requests [2]string
}

// trials covers the states in which engines behave differently: with and without a row to lock, and with stock for one or both.
func (d Design) trials(numbered func(string) string) []Trial {
	starts := map[Kind][]int{Duplicate: {0}, Cap: {0, 1}, Stock: {1, 2}, Sum: {1}, Claim: {1}, NextNumber: {0, 1}, WriteBack: {1}}[d.Kind]
	var trials []Trial
	for _, start := range starts {
		reset, measure := d.tableState(start)
		if d.Engine == Redis {
			reset, measure = d.keyState(start)
		}
		for i := range reset {
			reset[i] = numbered(reset[i])
		}
		trials = append(trials, Trial{
			Reset:   reset,
			Measure: numbered(measure),
			Room:    map[Kind]int{Duplicate: 1, Cap: 1, Stock: start, Sum: 2, Claim: 1, NextNumber: 2, WriteBack: 2}[d.Kind],
			Limit:   int64(start) + 1,
			Requests: [2]string{
				"/act?item=1&user=11&amount=1&title=new",
				either(d.Kind == WriteBack, "/increment", "/act") + "?item=1&user=12&amount=1",
			},
		})
	}
	return trials
}

// tableState takes the number of entries, or the account's amount.
func (d Design) tableState(start int) (reset []string, measure string) {
	ensure := func(table, rows string) string {
		return either(d.Engine == MariaDB,
			"INSERT IGNORE INTO "+table+" VALUES "+rows,
			"INSERT INTO "+table+" VALUES "+rows+" ON CONFLICT DO NOTHING")
	}
	reset = []string{ensure("items# (id)", "(1)"), ensure("users# (id)", "(11), (12)")}
	if d.Lock == ParentUpdate {
		reset = append(reset, "UPDATE "+string(d.Key)+"s# SET touches = 0")
	}
	if d.hasEntries() {
		// InnoDB would lock deleted rows until it purges them, at a time of its own.
		reset = append(reset, either(d.Engine == MariaDB, "TRUNCATE entries#", "DELETE FROM entries#"))
	}
	if !d.inserts() {
		reset = append(reset, ensure("accounts# (id, amount)", "(1, 0)"),
			fmt.Sprintf("UPDATE accounts# SET title = '', amount = %d, used = FALSE, revision = 0, editor_id = 0", start))
	} else if start > 0 {
		reset = append(reset, "INSERT INTO entries# (item_id, user_id, number) VALUES (1, 10, 1)")
	}
	return reset, map[Kind]string{
		Duplicate:  "SELECT COUNT(*) FROM entries#",
		Cap:        "SELECT COUNT(*) FROM entries#",
		NextNumber: "SELECT COUNT(DISTINCT number) FROM entries#",
		Stock:      "SELECT -amount FROM accounts#",
		Sum:        "SELECT amount FROM accounts#",
		Claim:      "SELECT COUNT(*) FROM accounts# a JOIN entries# e ON e.user_id = a.editor_id WHERE a.used",
		WriteBack:  "SELECT amount + CASE title WHEN 'new' THEN 1 ELSE 0 END FROM accounts#",
	}[d.Kind]
}

// keyState takes the value of the item's key. At 0 there is no such key.
func (d Design) keyState(start int) (reset []string, measure string) {
	const key = "'p#:state:1'"
	reset = []string{"return redis.call('DEL', " + key + ", 'p#:numbers:1', 'p#:credit:11', 'p#:credit:12')"}
	if d.Kind == WriteBack {
		reset = append(reset, fmt.Sprintf("return redis.call('HSET', %s, 'title', '', 'amount', %d)", key, start))
	} else if start > 0 {
		reset = append(reset, fmt.Sprintf("return redis.call('SET', %s, %d)", key, start))
	}
	const value = "tonumber(redis.call('GET', " + key + ") or 0)"
	return reset, "return " + map[Kind]string{
		Duplicate:  "redis.call('EXISTS', " + key + ")",
		Cap:        value,
		NextNumber: "redis.call('HLEN', 'p#:numbers:1')",
		Stock:      "-" + value,
		Sum:        value,
		Claim:      "redis.call('EXISTS', 'p#:credit:11', 'p#:credit:12')",
		WriteBack:  "redis.call('HGET', " + key + ", 'amount') + (redis.call('HGET', " + key + ", 'title') == 'new' and 1 or 0)",
	}[d.Kind]
}
