package catalog

import "strings"

// commands describes Redis's own commands, whichever client or script sends them.
var commands = register(&Library{Store: Keys, Funcs: map[string]Func{
	"GET GETEX": access(Get, MissIsError), "HGET ZSCORE ZRANK": access(Get, MissIsError|Keyed), "LINDEX": access(Get, MissIsError),
	"EXISTS LLEN SCARD ZCARD HLEN ZCOUNT XLEN": access(Get, Counts), "HEXISTS SISMEMBER": access(Get, Counts|Keyed),

	"MGET HMGET HGETALL HKEYS HVALS SMEMBERS LRANGE ZRANGE ZREVRANGE ZRANGEBYSCORE ZRANGEWITHSCORES ZREVRANGEWITHSCORES": access(Get, 0),

	"SET SETEX PSETEX SETARGS SETXX": access(Set, 0), "HSET HMSET": access(Set, Keyed),
	"SETNX": access(Claim, 0), "HSETNX": access(Claim, Keyed), "GETDEL GETSET": access(Take, MissIsError),
	"INCR INCRBY INCRBYFLOAT": add(+1, 0), "DECR DECRBY": add(-1, 0), "HINCRBY HINCRBYFLOAT": add(+1, Keyed),
	"SADD ZADD ZADDNX": access(Insert, Counts), "LPUSH RPUSH XADD": access(Insert, 0),
	"SREM ZREM LREM": access(Remove, Counts), "HDEL": access(Delete, Counts|Keyed),
	"LPOP RPOP SPOP ZPOPMIN ZPOPMAX RPOPLPUSH LMOVE": access(Take, MissIsError),
	"DEL UNLINK":                       access(Delete, Counts|ManyKeys),
	"EXPIRE PEXPIRE EXPIREAT EXPIRENX": access(Expire, 0),
	"RENAME RENAMENX":                  access(Rename, 0),

	"TTL PTTL": access(Get, Lifetime), "GETBIT": access(Get, Keyed|Counts), "SETBIT": access(Set, Keyed),
	"BITCOUNT STRLEN PFCOUNT": access(Get, Counts),
	"GETRANGE SRANDMEMBER ZREVRANGEBYSCORE ZRANGEBYSCOREWITHSCORES HSCAN SSCAN ZSCAN": access(Get, 0),
	"ZREMRANGEBYSCORE ZREMRANGEBYRANK LTRIM":                                          access(Remove, 0), "PFADD": access(Insert, Counts),

	"SCAN KEYS": access(Get, Scans),

	"WATCH": does(Watch), "MULTI": does(Begin), "EXEC": does(Commit), "EVAL": does(Script),
}})

// RedisExpiries lists the options of SET that make a key expire.
var RedisExpiries = []string{"EX", "PX", "EXAT", "PXAT"}

// RedisCommand describes a command by its name, in any case.
func RedisCommand(name string) Func { return commands.Lookup("", strings.ToUpper(name)) }

// script runs the Lua source that its receiver holds, or else the one that it is given.
func script(takes ...Clause) Func { return Func{Action: Script, Takes: takes} }

func goRedis(paths ...string) *Library {
	return &Library{
		Paths: paths,
		Store: Keys, Misses: []string{"Nil"},
		Match: func(receiver, name string) (Func, bool) {
			switch {
			case strings.HasSuffix(receiver, "Cmd"), receiver == "ScanIterator":
				return does(Outcome), true
			case receiver == "":
				return does(Step), true
			}
			return RedisCommand(name), true
		},
		Funcs: map[string]Func{
			"TxPipeline": does(Begin), "TxPipelined": does(InTx), "Pipelined": does(Callback), "Pipeline WithContext Conn": does(Step),
			"PubSub.ReceiveMessage": does(Wait),
			"Do":                    does(Command), "NewScript": step(Raw),

			"StringCmd.Scan MapStringStringCmd.Scan StringStringMapCmd.Scan": does(Scan),
			"Script.Run Script.Eval Script.EvalSha":                          script(Ignored),
		},
	}
}

func init() {
	current := goRedis("github.com/redis/go-redis",
		"github.com/go-redis/redis/v7", "github.com/go-redis/redis/v8", "github.com/go-redis/redis/v9")
	current.API = API{"redis", "Client.TxPipelined Client.Watch Client.PoolStats Client.Options Client.Process"}
	register(current)
	// Up to version 6, the pipeline of a Watch is a transaction.
	early := goRedis("github.com/go-redis/redis", "gopkg.in/redis")
	early.Funcs["Tx.Pipelined"], early.Funcs["Tx.Pipeline"] = does(InTx), does(Begin)
	register(early)

	register(&Library{
		Paths: []string{"github.com/gomodule/redigo/redis", "github.com/garyburd/redigo/redis"},
		Store: Keys, Misses: []string{"ErrNil"}, Default: Step,
		Funcs: map[string]Func{
			"Do Send DoContext": {Action: Command, Flags: NilReply}, ".DoContext": {Action: Command, Flags: NilReply, Takes: []Clause{On}},
			"DoWithTimeout":         {Action: Command, Flags: NilReply, Takes: []Clause{Ignored}},
			".DoWithTimeout":        {Action: Command, Flags: NilReply, Takes: []Clause{On, Ignored}},
			"Args.Add Args.AddFlat": does(Append), ".ScanStruct .ScanSlice .Scan": does(Decode),
			"NewScript":                  step(Ignored, Raw),
			"Script.Do Script.DoContext": script(Ignored),

			".Int .Int64 .Uint64 .Float64 .String .Bytes .Bool .Strings .StringMap .Values .Ints .Int64s .IntMap .Int64Map .ByteSlices": {
				Action: Outcome, Flags: MissIsError, Takes: []Clause{On},
			},
		},
	})
}
