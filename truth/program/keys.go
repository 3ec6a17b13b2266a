package program

// This file has the checks on Redis. They work on one key of the item, and on a hash of the numbers that were given out.

const keyDeclarations = `
func key#(id int64) string { return fmt.Sprintf("p#:state:%d", id) }
`

const profileType = `
type profile# struct {
	Title  string ` + "`redis:\"title\"`" + `
	Amount int64  ` + "`redis:\"amount\"`" + `
}
`

func (d Design) onKeys() operation {
	op := operation{seen: "int64", read: "seen, err = q.Get(ctx, key#(item)).Int64()", test: returnErrBut("redis.Nil")}
	heeded := d.Guard == Condition
	command := func(call string) string { return try("q." + call + ".Err()") }
	result := func(call string) string { return lines("result, err := q."+call+".Result()", returnErr) }
	undoIf := func(condition, undo string) string {
		return "if " + condition + " {\n" + command(undo) + "\nreturn errRefused#\n}"
	}
	switch d.Kind {
	case Duplicate:
		op.read, op.test = "seen, err = q.Exists(ctx, key#(item)).Result()", lines(returnErr, refuseIf("seen > 0"))
		call := either(heeded || d.Guard == ConditionIgnored, "SetNX", "Set") + "(ctx, key#(item), user, 0)"
		op.write = either(heeded, lines(result(call), refuseIf("!result")), command(call))
	case Cap:
		const call = "Incr(ctx, key#(item))"
		op.test = lines(op.test, refuseIf("seen >= s.limit"))
		op.write = either(heeded, lines(result(call), undoIf("result > s.limit", "Decr(ctx, key#(item))")), command(call))
	case Stock:
		call := either(d.Narrow, "DecrBy(ctx, key#(item), amount)", "Set(ctx, key#(item), seen-amount, 0)")
		op.test = lines(returnErr, refuseIf("seen < amount"))
		op.write = either(heeded, lines(result(call), undoIf("result < 0", "IncrBy(ctx, key#(item), amount)")), command(call))
	case Sum:
		op.write = command(either(d.Narrow, "IncrBy(ctx, key#(item), amount)", "Set(ctx, key#(item), seen+amount, 0)"))
	case Claim:
		const call = "Del(ctx, key#(item))"
		op.test = lines(refuseIf("errors.Is(err, redis.Nil)"), returnErr)
		op.write = lines(either(heeded, lines(result(call), refuseIf("result == 0")), command(call)),
			command(`IncrBy(ctx, fmt.Sprintf("p#:credit:%d", user), seen)`))
	case NextNumber:
		call := either(heeded || d.Guard == ConditionIgnored, "Incr(ctx, key#(item))", "Set(ctx, key#(item), seen+1, 0)")
		op.write = lines(either(heeded, result(call), command(call)),
			command(`HSet(ctx, fmt.Sprintf("p#:numbers:%d", item), fmt.Sprint(`+either(heeded, "result", "seen+1")+"), user)"))
	case WriteBack:
		op.seen, op.read, op.test = "profile#", "err = q.HGetAll(ctx, key#(item)).Scan(&seen)", returnErr
		op.write = either(d.Narrow, command(`HSet(ctx, key#(item), "title", title)`),
			lines("seen.Title = title", command(`HSet(ctx, key#(item), "title", seen.Title, "amount", seen.Amount)`)))
	}
	return op
}

// incrementProfile is the rival of a write-back.
func incrementProfile() string { return try(`q.HIncrBy(ctx, key#(item), "amount", amount).Err()`) }

// multi queues a write, if the design has a MULTI.
func (d Design) multi(write string) string {
	switch d.Guard {
	case Watch, WatchOtherKey, WatchAfterCheck, MultiNoWatch:
		return "if _, err := q.TxPipelined(ctx, func(q redis.Pipeliner) error {\n" + write + "\nreturn nil\n}); err != nil {\nreturn err\n}"
	}
	return write
}

func (d Design) watch(statements string) string {
	key := either(d.Guard == WatchOtherKey, `fmt.Sprintf("p#:session:%d", user)`, "key#(item)")
	return try("q.Watch(ctx, func(q *redis.Tx) error {\n" + statements + "\nreturn nil\n}, " + key + ")")
}
