package raceredis

import (
	"crypto/sha1"
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/racevet/racevet/racetest/internal/sched"
)

// store is the kind of store in each command's access.
const store = "redis"

func set(names string) map[string]bool {
	members := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		members[name] = true
	}
	return members
}

// A command that is in none of these sets may touch any key.
var (
	housekeeping = set(`hello auth select client ping echo script command info time readonly unwatch`)
	readsFirst   = set(`get getrange strlen getbit bitcount type ttl pttl hget hmget hgetall hexists hlen hkeys hvals hscan
		lrange llen lindex lpos smembers sismember smismember scard srandmember sscan zscore zmscore zcard zcount zrank zrevrank
		zrange zrevrange zrangebyscore zrevrangebyscore zscan xlen xrange xrevrange`)
	readsAll    = set(`mget exists watch sinter sunion sdiff`)
	readsAny    = set(`keys scan dbsize`)
	writesFirst = set(`set setnx setex psetex getset getdel getex append setrange setbit incr incrby incrbyfloat decr decrby
		expire pexpire expireat pexpireat persist hset hsetnx hmset hdel hincrby hincrbyfloat lpush rpush lpushx rpushx lpop rpop
		lrem lset ltrim linsert sadd srem spop zadd zincrby zrem zremrangebyscore zremrangebyrank zpopmin zpopmax xadd xdel xtrim pfadd`)
	writesAll = set(`del unlink`)
	writesTwo = set(`rename renamenx copy smove lmove rpoplpush`)
	// These wait until one of their keys exists. Their last argument is the timeout.
	blocking = set(`blpop brpop bzpopmin bzpopmax`)
	scripts  = set(`eval evalsha eval_ro evalsha_ro fcall fcall_ro`)
)

// command is a Redis command with its keys picked out.
type command struct {
	cmd  redis.Cmder
	name string
	args []string
	keys []string
	// known says that it touches no other keys.
	known bool
}

func parseAll(cmds []redis.Cmder) []command {
	var commands []command
	for _, cmd := range cmds {
		c := command{cmd: cmd, name: cmd.Name(), known: true}
		for _, arg := range cmd.Args()[1:] {
			c.args = append(c.args, text(arg))
		}
		leading := func(n int) []string { return c.args[:max(0, min(n, len(c.args)))] }
		switch {
		case readsFirst[c.name], writesFirst[c.name]:
			c.keys = leading(1)
		case readsAll[c.name], writesAll[c.name]:
			c.keys = c.args
		case writesTwo[c.name]:
			c.keys = leading(2)
		case blocking[c.name]:
			c.keys = leading(len(c.args) - 1)
		case c.isScript() && len(c.args) >= 2:
			// A script should name its keys, but nothing makes it.
			n, _ := strconv.Atoi(c.args[1])
			c.keys, c.known = leading(2 + max(n, 0))[2:], false
		case readsAny[c.name], c.name == "multi", c.name == "exec":
			c.known = false // EXEC depends on the keys that are watched.
		default:
			c.keys, c.known = c.args, false
		}
		commands = append(commands, c)
	}
	return commands
}

// text spells an argument as go-redis sends it.
func text(arg any) string {
	switch arg := arg.(type) {
	case []byte:
		return string(arg)
	case fmt.Stringer:
		return arg.String()
	case encoding.BinaryMarshaler:
		if data, err := arg.MarshalBinary(); err == nil {
			return string(data)
		}
	}
	return fmt.Sprint(arg)
}

func (c command) isScript() bool { return scripts[c.name] }
func (c command) blocks() bool   { return blocking[c.name] && len(c.keys) > 0 }
func (c command) writes() bool   { return !readsFirst[c.name] && !readsAll[c.name] && !readsAny[c.name] }

// claims reports whether the command sets a key only if it is absent, as a lock does.
func (c command) claims() bool {
	if len(c.args) < 2 {
		return false
	}
	has := func(option string) bool {
		return slices.ContainsFunc(c.args[2:], func(arg string) bool { return strings.EqualFold(arg, option) })
	}
	return c.name == "setnx" || (c.name == "set" && has("nx") && !has("get"))
}

func (c command) written() []string {
	if c.writes() {
		return c.keys
	}
	return nil
}

func (c command) access() sched.Access {
	keys := c.keys
	if !c.known {
		keys = append([]string{sched.Everything}, keys...)
	}
	if c.writes() {
		return sched.Access{Store: store, Writes: keys}
	}
	return sched.Access{Store: store, Reads: keys}
}

// verb is the same for a script whether its source or its hash is sent.
func (c command) verb() string { return strings.ToUpper(strings.Replace(c.name, "evalsha", "eval", 1)) }

// String spells the command. A script goes by the start of its hash.
func (c command) String() string {
	args := c.args
	if strings.HasPrefix(c.name, "eval") && len(args) >= 2 {
		hash := args[0]
		if !strings.HasPrefix(c.name, "evalsha") {
			hash = fmt.Sprintf("%x", sha1.Sum([]byte(args[0])))
		}
		args = append([]string{fmt.Sprintf("%.6s", hash)}, args[2:]...)
	}
	return strings.TrimSpace(c.verb() + " " + strings.Join(args, " "))
}

func (c command) reply(err error) string {
	switch {
	case errors.Is(err, redis.Nil):
		return "nil"
	case err != nil:
		return "error: " + err.Error()
	}
	// Each kind of command has a Val method of its own type.
	if val := reflect.ValueOf(c.cmd).MethodByName("Val"); val.IsValid() && val.Type().NumOut() > 0 {
		return fmt.Sprint(val.Call(nil)[0])
	}
	return ""
}
