package catalog

import "strings"

// commands describes Redis's own commands, whichever client or script sends them.
var commands = register(&Library{Store: Keys, Funcs: map[string]Func{
	"GET GETEX LINDEX": access(Get, MissIsError), "HGET ZSCORE ZRANK ZREVRANK LPOS": access(Get, MissIsError|Keyed),
	"EXISTS LLEN SCARD ZCARD HLEN ZCOUNT ZLEXCOUNT XLEN BITCOUNT STRLEN PFCOUNT": access(Get, Counts),
	"HEXISTS SISMEMBER GETBIT": access(Get, Counts|Keyed), "TTL PTTL": access(Get, Lifetime),

	"MGET GETRANGE HMGET HGETALL HKEYS HVALS HSCAN LRANGE XRANGE XRANGEN XREVRANGE XREVRANGEN":       access(Get, 0),
	"SMEMBERS SMEMBERSMAP SMISMEMBER SRANDMEMBER SRANDMEMBERN SSCAN SINTER SUNION SDIFF":             access(Get, 0),
	"ZRANGE ZREVRANGE ZRANGEWITHSCORES ZREVRANGEWITHSCORES ZRANGEBYLEX ZREVRANGEBYLEX ZMSCORE ZSCAN": access(Get, 0),
	"ZRANGEBYSCORE ZREVRANGEBYSCORE ZRANGEBYSCOREWITHSCORES ZREVRANGEBYSCOREWITHSCORES":              access(Get, 0),
	"GEOSEARCH GEOSEARCHLOCATION GEORADIUS GEORADIUSBYMEMBER GEOPOS GEODIST":                         access(Get, 0),

	"SET SETEX PSETEX SETARGS SETXX": access(Set, 0), "HSET HMSET": access(Set, Keyed), "SETBIT": access(Set, Keyed|Swaps),
	"SETNX": access(Claim, 0), "HSETNX": access(Claim, Keyed), "GETDEL GETSET": access(Take, MissIsError),
	"INCR INCRBY INCRBYFLOAT": add(+1, 0), "DECR DECRBY": add(-1, 0), "HINCRBY HINCRBYFLOAT": add(+1, Keyed), "ZINCRBY": add(+1, 0),
	"SADD ZADD ZADDNX ZADDGT ZADDLT ZADDARGS GEOADD PFADD":              access(Insert, Counts),
	"LPUSH RPUSH LPUSHX RPUSHX LINSERT LINSERTBEFORE LINSERTAFTER XADD": access(Insert, 0),

	"SREM ZREM LREM XDEL": access(Remove, Counts), "HDEL": access(Delete, Counts|Keyed), "LTRIM": access(Remove, 0),
	"ZREMRANGEBYSCORE ZREMRANGEBYRANK ZREMRANGEBYLEX":                                            access(Remove, Ranged),
	"LPOP RPOP LPOPCOUNT RPOPCOUNT SPOP SPOPN ZPOPMIN ZPOPMAX RPOPLPUSH BRPOPLPUSH LMOVE BLMOVE": access(Take, MissIsError),
	"DEL UNLINK": access(Delete, Counts|ManyKeys), "RENAME RENAMENX": access(Rename, 0),
	"EXPIRE PEXPIRE EXPIREAT PEXPIREAT EXPIRENX EXPIREXX EXPIREGT EXPIRELT": access(Expire, 0),

	"SCAN KEYS": access(Get, Scans),

	"WATCH": does(Watch), "MULTI": does(Begin), "EXEC": does(Commit), "EVAL": does(Script),
}})

// RedisNil is the text of go-redis's not-found error, which is a constant.
const RedisNil = "redis: nil"

// RedisExpiries lists the options of SET that make a key expire.
var RedisExpiries = []string{"EX", "PX", "EXAT", "PXAT"}

// WholeRanges lists the bounds that take in every member of a sorted set: by rank, by score and by name.
var WholeRanges = [][2]string{{"0", "-1"}, {"-inf", "+inf"}, {"-inf", "inf"}, {"-", "+"}}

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
