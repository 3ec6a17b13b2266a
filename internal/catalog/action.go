package catalog

import "github.com/racevet/racevet/internal/state"

// Action is the kind of thing that a function does.
type Action uint8

// The actions.
const (
	Outside Action = iota // work that the engine cannot see, such as I/O
	Pure                  // computes from its arguments
	Log                   // logs, traces or measures
	Exit                  // never returns

	Identity   // gives its first argument, for all the engine cares
	Wrap       // gives the handler or job that it wraps
	Format     // as Sprintf
	Concat     // as Sprint
	Join       // as strings.Join
	Self       // gives its receiver, as another type
	Reword     // gives its first argument with some words changed, as for another dialect
	Replace    // as strings.Replace
	Grow       // appends its arguments to the text in its receiver
	Grown      // gives the text in its receiver
	Printf     // as Fprintf
	Extend     // gives its first argument with changes, as slices.Insert does
	Append     // gives the list that is its receiver, with its arguments added
	Iterate    // gives an iterator over a list
	Contains   // says whether a list holds a value
	Search     // says whether, or where, a list holds an item that its callback accepts
	Generate   // gives a list of what its callback gives
	Fill       // copies its second argument into its first
	FieldNames // lists the columns of a record, in backquotes unless its second argument is true
	Without    // gives a list of strings without those that follow it
	Numbered   // joins a list of columns as a = $2, b = $3
	Encode
	Decode // fills its last argument
	NewError
	JoinErrors
	Equal    // as reflect.DeepEqual
	Operator // a comparison or a sum that is written as a call, such as a.LessThan(b)
	Now      // the time of day
	IsError
	AsError   // as errors.As, or errors.AsType
	ErrorCode // gives the status code that an error was made with
	FirstSet  // as cmp.Or
	IsMiss    // tests for the library's not-found error

	WithValue
	ContextValue
	Cancelled // gives the error of a context that is done
	Done      // gives the channel of a context
	Timeout   // gives a channel that fires once
	Context   // gives the context that it is given, or that its receiver carries

	Semaphore // makes one, of the size that it is given

	Lock // on its receiver, or on what its first argument names; may report failure
	Unlock
	Locked   // runs its callback under a lock
	Once     // runs its callback under a lock, the first time
	OnceFunc // wraps its callback in a Once
	Watch    // runs its callback, whose transaction fails if another client writes
	Wait     // blocks until another goroutine is done
	Go       // runs its callback on a new goroutine
	Listen   // runs its callback later, on events
	Later    // runs its callback once, later, on a goroutine of its own
	Schedule // makes a scheduler, or one of its options
	Callback // runs its callback now, with the receiver and any argument that takes Into

	Route      // registers handlers
	RouteTable // registers the handlers in lists of routes
	Behind     // gives its routes, with the middleware that comes first in front of them
	Use        // puts middleware in front of a router's handlers
	Group      // derives a router
	Delegate   // passes a request on
	Service    // registers every method of its last argument as a handler
	Resolvers  // registers the resolvers of a GraphQL schema as handlers
	Respond    // answers a request; a status of 400 or more refuses it
	Abort      // as Respond, and the handlers after the current one do not run
	Stash      // keeps a value under a key for the rest of the request
	Carry      // sets the request or the context that a router's context carries, or with no argument gives it
	Unstash    // gives a value that Stash has kept

	Provide // offers constructors to a dependency injector
	Invoke  // has the injector call functions with what they need
	Inject  // starts an injector on the options that it is given
	Resolve // gives the injector's value of its result's type

	Access  // reads or writes a key, or an atomic value
	Command // as Access, with the command's name first, or with commands from a builder if it takes Prepared
	Script  // runs Lua

	Begin
	Commit
	Rollback
	InTx       // runs its callback in a transaction
	Step       // adds to a query, or derives a handle
	Term       // makes a condition or an expression that stands alone
	Configure  // adds to the query that its receiver, or else its first argument, points to
	Run        // runs a query
	Enqueue    // adds a statement to a batch
	NextResult // gives the result of the next statement of a batch
	Await      // has its callback called with the result of a statement in a batch
	SendBatch
	Scan    // copies a result into its arguments
	NextRow // reports whether a result has a row
	Outcome // gives a result or its error

	OpenTx    // the field that holds a handle's transaction, and is nil outside of one
	TableName // gives the table of the record in its receiver's Value
	Amount    // an operator and a number, by which a column is to change
)

// The verbs and stores, by the short names that entries use.
const (
	NoVerb = state.NoVerb
	Get    = state.Get
	Set    = state.Set
	Insert = state.Insert
	Add    = state.Add
	Delete = state.Delete
	Remove = state.Remove
	Clear  = state.Clear
	Claim  = state.Claim
	Take   = state.Take
	Expire = state.Expire
	Rename = state.Rename

	Table = state.Table
	Keys  = state.Keys
)

// Clause is the part that arguments play in a query.
type Clause uint8

// The clauses.
const (
	Ignored   Clause = iota
	On               // the handle to run on
	Raw              // SQL text or Lua source, then its arguments
	Prepared         // a statement that is to run on this handle
	Arguments        // for text given earlier
	List             // keys, or where results go, in a list
	From             // a table's name, or a model
	Model            // the record whose table and primary key are meant
	Into             // where results go
	Example          // where results go; its non-zero fields are conditions
	Record           // the record or map to write
	Subject          // the Model, and by the verb also where results go or the Record

	Where      // text and its arguments, a map, a record, a primary key, or a library's condition
	WhereOther // a condition that is no conjunct, or is negated
	WhereIn    // a column, then values
	WhereField // a field with an operator, as in seats__gt, then a value
	WhereKey   // the primary key; with no argument, the model's
	WhereOwn   // fields that must equal the record's own; with no argument, its primary key

	Columns // the columns to read or write
	Omit
	InGroups      // only the fields in one of these groups are written
	OutsideGroups // those in any of these are not
	AllColumns
	NonZero
	Forced      // columns that are written even if zero; with no argument, every bool
	Unversioned // the version column is neither tested nor raised
	Sum         // the column to total
	Assign
	AssignText
	AssignTerms // expressions that each know their column, or else text
	AssignExpr  // a column, then SQL text and its arguments, or a value
	AssignPairs // structs that each hold a column and its value
	Values      // for the Columns of an insert
	Rows        // a list of such values
	Increment
	Decrement
	Operators // a MongoDB update document
	Pipeline  // the stages of a MongoDB aggregation

	Ordering
	ForUpdate
	ForShare
	Suffix   // text that may hold a locking or a conflict clause
	Prefix   // text that may ask whether the query finds a row
	Options  // gorm's clause values
	Parts    // pieces of a query that were made on their own
	Scopes   // functions that add to the query
	Unscoped // soft-deleted rows count too

	Conflict   // the insert expects a unique key
	Overwrite  // where its row is there, that takes every inserted value
	Inserted   // where its row is there, these columns take the inserted values
	OnConflict // as Conflict, with the clause's text or columns; the assignments that follow are the clause's

	IfMissing // a record or a map of values for the row that a read creates
	Always    // the same, and for the row that it finds

	Preload  // a field's list of records, which is read with its owner
	Related  // a field's list of records, which the query is about instead
	Relative // where the records that belong to the model go, then the fields that may tie them
	Members  // records that enter or leave the list
)
