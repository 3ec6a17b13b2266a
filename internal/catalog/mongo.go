package catalog

import "github.com/racevet/racevet/internal/schema"

func init() {
	register(&Library{
		Paths: []string{"go.mongodb.org/mongo-driver/mongo"}, Store: Table, ORM: schema.Bson, Default: Step,
		Misses: []string{"ErrNoDocuments"}, TxInContext: true,
		Funcs: map[string]Func{
			"WithTransaction": does(InTx), "UseSession UseSessionWithOptions WithSession": does(Callback),
			"Database.Collection": step(From, Ignored),

			"StartTransaction": does(Begin), "CommitTransaction": does(Commit), "AbortTransaction": does(Rollback),
			"NewSessionContext": does(Context), "Drop CreateOne CreateMany": does(Outside), "BulkWrite Database.Aggregate RunCommand": unread,

			"Aggregate":         run(Get, 0, Pipeline, Ignored),
			"FindOneAndReplace": run(Set, MissIsError, Where, Record, Ignored),
			"FindOne":           run(Get, MissIsError, Where, Ignored), "Find": run(Get, 0, Where, Ignored),
			"CountDocuments":         run(Get, Counts, Where, Ignored),
			"EstimatedDocumentCount": run(Get, Counts), "Distinct": run(Get, ManyRows, Columns, Where, Ignored),
			"InsertOne InsertMany": run(Insert, 0, Record, Ignored),
			"ReplaceOne":           run(Set, 0, Where, Record, Ignored),
			"UpdateOne UpdateMany": run(Set, 0, Where, Operators, Ignored),
			"UpdateByID":           run(Set, 0, WhereKey, Operators, Ignored),
			"FindOneAndUpdate":     run(Set, MissIsError, Where, Operators, Ignored),
			"DeleteOne DeleteMany": run(Delete, 0, Where, Ignored),
			"FindOneAndDelete":     run(Delete, MissIsError, Where, Ignored),

			"Decode All": does(Scan), "Cursor.Next Cursor.TryNext": does(NextRow), "Err Raw DecodeBytes InsertOneResult.InsertedID": does(Outcome),
			"UpdateResult.MatchedCount DeleteResult.DeletedCount": {Action: Outcome, Flags: Counts},
			"UpdateResult.ModifiedCount":                          {Action: Outcome, Flags: Counts | Changes},
			"IsDuplicateKeyError":                                 does(Pure),
		},
	})
	register(&Library{Paths: []string{"go.mongodb.org/mongo-driver/bson/", "go.mongodb.org/mongo-driver/mongo/options"}, Default: Pure})
}
