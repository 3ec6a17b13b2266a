package catalog

import "github.com/racevet/racevet/internal/schema"

const goZero = "github.com/zeromicro/go-zero/"

func init() {
	register(&Library{
		Paths: []string{goZero + "core/stores/sqlx", goZero + "core/stores/sqlc"},
		Store: Table, ORM: schema.Sqlx, Default: Step, Suffix: "Ctx", Misses: []string{"ErrNotFound"},
		Funcs: map[string]Func{
			"Transact": does(InTx), "WithSession .NewSqlConnFromSession .NewSessionFromTx .NewSqlConnFromDB": step(On),
			".NewConn .NewNodeConn .NewConnWithCache": step(On, Ignored),

			"Exec ExecNoCache": run(NoVerb, 0, Raw),
			"QueryRow QueryRowPartial QueryRowNoCache QueryRowPartialNoCache":     run(NoVerb, MissIsError, Into, Raw),
			"QueryRows QueryRowsPartial QueryRowsNoCache QueryRowsPartialNoCache": run(NoVerb, 0, Into, Raw),

			"Prepare": step(Raw), "StmtSession.Exec": run(NoVerb, 0, Arguments),
			"StmtSession.QueryRow StmtSession.QueryRowPartial":   run(NoVerb, MissIsError, Into, Arguments),
			"StmtSession.QueryRows StmtSession.QueryRowsPartial": run(NoVerb, 0, Into, Arguments),
			".NewBulkInserter": step(On, Raw), "BulkInserter.Insert": run(NoVerb, 0, Arguments),

			// A row from the cache is one that the query gave earlier, so the query stands for both.
			"CachedConn.Exec": does(Callback), "CachedConn.QueryRow CachedConn.QueryRowIndex": {Action: Callback, Takes: []Clause{Into}},
			"GetCache":                    {Action: Access, Verb: Get, Flags: MissIsError, Takes: []Clause{Arguments, Into}},
			"SetCache SetCacheWithExpire": access(Set, 0), "DelCache": access(Delete, ManyKeys),
		},
	})
	register(&Library{Paths: []string{goZero + "core/stores/postgres"}, Engine: schema.Postgres, Default: Pure})
	register(&Library{Paths: []string{goZero + "core/stores/builder", goZero + "core/stringx"}, Default: Pure, Funcs: map[string]Func{
		".RawFieldNames": does(FieldNames), ".Remove": does(Without), ".PostgreSqlJoin": does(Numbered),
	}})

	register(&Library{
		Paths: []string{goZero + "core/stores/redis"}, Store: Keys, Default: Step, Suffix: "Ctx", Misses: []string{"Nil"},
		Match: func(receiver, name string) (Func, bool) { return RedisCommand(name), receiver == "Redis" },
		Funcs: map[string]Func{
			"Redis.Get": access(Get, 0), "GetSet": access(Take, 0), // a miss gives "" and no error
			"SetnxEx": access(Claim, 0), "ExistsMany": access(Get, Counts), "Pipelined": does(Callback), "TxPipeline": does(Begin),
			".NewScript": step(Raw), "ScriptRun": script(On),

			".NewRedisLock": step(Ignored, Arguments), "Acquire": {Action: Lock, Flags: Distributed}, "Release": does(Unlock),
		},
	})
	register(&Library{Paths: []string{goZero + "core/syncx"}, Default: Pure, Funcs: map[string]Func{
		"SingleFlight.Do SingleFlight.DoEx LockedCalls.Do Barrier.Guard": does(Locked),
		"SpinLock.Lock SpinLock.TryLock":                                 does(Lock), "SpinLock.Unlock": does(Unlock),
	}})

	register(&Library{Paths: []string{goZero + "rest"}, Default: Pure, Routes: true, Funcs: map[string]Func{
		".MustNewServer .NewServer": does(Group), "Use": does(Use), ".ToMiddleware": does(Identity),
		"AddRoute AddRoutes": does(RouteTable), ".WithMiddleware .WithMiddlewares": does(Behind),
	}})
	register(&Library{Paths: []string{goZero + "rest/httpx"}, Default: Pure, Suffix: "Ctx", Funcs: map[string]Func{
		".Parse .ParseForm .ParseJsonBody .ParsePath .ParseHeaders": does(Decode), ".Error .Ok .OkJson .WriteJson": does(Respond),
	}})
	register(&Library{Paths: []string{goZero + "zrpc"}, Default: Pure, Routes: true, Funcs: map[string]Func{
		".MustNewServer .NewServer": does(Group), "AddUnaryInterceptors AddStreamInterceptors": does(Use),
	}})
}
