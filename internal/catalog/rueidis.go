package catalog

// rueidis and valkey-go, its twin, build a command with one call for each of its parts:
//
//	c.Do(ctx, c.B().Set().Key(k).Value(v).Nx().Build())
func init() {
	register(&Library{
		Paths: []string{"github.com/redis/rueidis/internal/cmds", "github.com/valkey-io/valkey-go/internal/cmds"}, Store: Keys,
		Match: func(receiver, name string) (Func, bool) {
			if (receiver == "Builder" && name != "Arbitrary") || name == "Nx" {
				return Func{Action: Step, Flags: Word}, true
			}
			return step(Arguments), true
		},
	})
	register(&Library{
		Paths: []string{"github.com/redis/rueidis", "github.com/valkey-io/valkey-go"}, Store: Keys, Default: Step, Misses: []string{"Nil"},
		Match: func(receiver, _ string) (Func, bool) {
			return does(Outcome), receiver == "RedisResult" || receiver == "ValkeyResult"
		},
		Funcs: map[string]Func{
			"Do DoMulti": {Action: Command, Takes: []Clause{Prepared}}, "DoCache": {Action: Command, Takes: []Clause{Prepared, Ignored}},
			"Dedicated": does(Callback), "Receive": does(Listen), "DecodeJSON": does(Scan), "NonRedisError NonValkeyError": does(Pure),
			".IsRedisNil .IsValkeyNil": does(IsMiss), ".BinaryString": does(Identity), ".JSON": does(Encode),

			".NewLuaScript .NewLuaScriptReadOnly .NewLuaScriptNoSha .NewLuaScriptRetryable": step(Raw), "Lua.Exec": script(Ignored),

			".MGet":      {Action: Access, Verb: Get, Takes: []Clause{On, List}},
			".MGetCache": {Action: Access, Verb: Get, Takes: []Clause{On, Ignored, List}},
			".MDel":      {Action: Access, Verb: Delete, Flags: ManyKeys, Takes: []Clause{On, List}},

			".MSet .MSetNX DoMultiCache Lua.ExecMulti": unread,
		},
	})
}
