package catalog

import (
	"strings"

	"github.com/racevet/racevet/internal/schema"
)

const goFrame = "github.com/gogf/gf/"

func init() {
	register(&Library{Paths: []string{goFrame + "frame/g"}, Store: Table, ORM: schema.Sqlx, Default: Pure, Funcs: map[string]Func{
		".Model": query(NoVerb, From, Ignored), ".ModelRaw": query(NoVerb, Raw), ".Server": does(Group), ".Go": does(Go),
	}})
	register(&Library{Paths: []string{goFrame + "container/gvar"}, Default: Pure, Funcs: map[string]Func{
		"IsNil IsEmpty": does(IsMiss), "Val Interface String Bytes Bool Int Int32 Int64 Uint Uint32 Uint64 Float32 Float64": does(Self),
		"Scan Struct": does(Decode),
	}})
	register(&Library{Paths: []string{goFrame + "util/gconv"}, Default: Pure, Funcs: map[string]Func{
		".String .Int .Int64 .Uint .Uint64 .Float64": does(Identity), ".Scan .Struct .Structs": does(Decode),
	}})
	register(gdb())

	register(&Library{
		Paths: []string{goFrame + "database/gredis"}, Store: Keys, Default: Step,
		Match: func(receiver, name string) (Func, bool) {
			f := RedisCommand(name)
			f.Flags |= NilReply
			return f, receiver != "" && !strings.HasPrefix(name, "Group")
		},
		Funcs: map[string]Func{"Do": {Action: Command, Flags: NilReply}, "Conn": does(Step), "Eval": script(Raw, Ignored)},
	})
	register(&Library{Paths: []string{goFrame + "os/gcache"}, Store: Keys, InProcess: true, Default: Step, Funcs: map[string]Func{
		"Get MustGet": access(Get, 0), "Contains MustContains": access(Get, Counts), "Set Update": access(Set, 0),
		"SetIfNotExist": access(Claim, 0), "Remove": access(Take, 0),
	}})

	register(&Library{Paths: []string{goFrame + "net/ghttp"}, Default: Pure, Routes: true, Funcs: map[string]Func{
		"ALL GET PUT POST DELETE PATCH HEAD OPTIONS BindHandler": does(Route), "Bind BindObject": {Action: Service, Flags: EachArgument},
		".GetServer Group Domain": does(Group), "Use Middleware BindMiddlewareDefault": does(Use), "Next": does(Delegate),
		".WrapF .WrapH": does(Wrap), "Parse": does(Decode), "WriteStatus WriteStatusExit WriteHeader": does(Respond),
		"Request.Context Request.GetCtx Request.SetCtx": does(Carry),
	}})
	register(&Library{Paths: []string{goFrame + "os/gcmd"}, SetsUp: true})
	register(&Library{Paths: []string{goFrame + "os/gcron", goFrame + "os/gtimer"}, Default: Pure, Funcs: map[string]Func{
		"Add": {Action: Listen, Flags: Concurrent}, "AddSingleton AddOnce": does(Listen),
	}})
}

func gdb() *Library {
	const connections = "DB TX Core TXCore"
	return &Library{
		Paths: []string{goFrame + "database/gdb"}, Store: Table, ORM: schema.Sqlx, Default: Step,
		Transactions: []string{"TX"}, TxInContext: true, SkipsNil: true, RawText: "Raw",
		Match: func(_, name string) (Func, bool) { return step(WhereOther), strings.HasPrefix(name, "Where") },
		Funcs: map[string]Func{
			"Begin": does(Begin), "Commit": does(Commit), "Rollback": does(Rollback), "Transaction": does(InTx), "Model.TX": step(On),
			"Model": query(NoVerb, From, Ignored), "Raw": query(NoVerb, Raw), "Safe": {Action: Step, Flags: Copies},
			"Clone": {Action: Step, Flags: Copies}, "Handler": step(Scopes),

			"Where WherePri": step(Where), "WhereIn": step(WhereIn), "WhereNot": where("%s != ?"), "WhereLike": where("%s LIKE ?"),
			"WhereGT": where("%s > ?"), "WhereGTE": where("%s >= ?"), "WhereLT": where("%s < ?"), "WhereLTE": where("%s <= ?"),
			"WhereNull": where("%s IS NULL"), "WhereNotNull": where("%s IS NOT NULL"),
			"Fields": step(Columns), "FieldsEx": step(Omit), "Data": step(Assign), "OmitEmpty OmitEmptyData": step(NonZero),
			"LockUpdate": step(ForUpdate), "LockShared": step(ForShare),

			"One All": run(Get, 0, Where), "Model.Value Model.Array": run(Get, 0, Columns, Where), "Count": run(Get, Counts, Where),
			"Exist": run(Get, Counts, Where), "Sum": run(Get, 0, Sum), "Min Max Avg": run(Get, 0, Columns),
			"Model.Scan": run(Get, MissIsError|NilOnMiss, Into, Where), "ScanAndCount": run(Get, 0, Into, Ignored), "AllAndCount": run(Get, 0),

			"Model.Insert Model.InsertAndGetId": run(Insert, 0, Assign),
			"Model.InsertIgnore":                run(Insert, 0, Assign, Conflict), "Model.Save Model.Replace": run(Insert, 0, Assign, Overwrite),
			"Model.Update": run(Set, 0, Assign, Where), "UpdateAndGetAffected": run(Set, Counts, Assign, Where),
			"Increment": run(Set, 0, Increment), "Decrement": run(Set, 0, Decrement), "Model.Delete": run(Delete, 0, Where),

			methods(connections, "Exec Query GetAll GetOne GetValue GetArray GetCount"): run(NoVerb, 0, Raw),
			methods(connections, "GetScan GetStruct"):                                   run(NoVerb, MissIsError|NilOnMiss, Into, Raw),
			methods(connections, "Insert InsertAndGetId"):                               run(Insert, 0, From, Record, Ignored),
			methods(connections, "Save Replace"):                                        run(Insert, 0, From, Record, Overwrite),
			methods(connections, "InsertIgnore"):                                        run(Insert, 0, From, Record, Conflict),
			methods(connections, "Update"):                                              run(Set, 0, From, Assign, Where),
			methods(connections, "Delete"):                                              run(Delete, 0, From, Where),

			"IsEmpty": does(IsMiss), "Record.Struct Result.Structs": does(Scan), "Chunk ScanList": unread,
		},
	}
}
