// Package finding describes what a rule reports, independent of any driver.
package finding

// Damage is the kind of harm that an interleaving does.
type Damage string

// The kinds of damage.
const (
	LostUpdate    Damage = "lost update"
	LimitExceeded Damage = "limit exceeded"
	UsedTwice     Damage = "used twice"
	Duplicate     Damage = "duplicate"
	Orphan        Damage = "orphan"
	HalfBuilt     Damage = "half-built value"
	StaleValue    Damage = "stale value"
	SkippedWork   Damage = "skipped work"
)

// Damages lists the kinds of damage.
var Damages = []Damage{LostUpdate, LimitExceeded, UsedTwice, Duplicate, Orphan, HalfBuilt, StaleValue, SkippedWork}

// Level says how urgent a finding is.
type Level string

// The levels.
const (
	Error   Level = "error"   // worth a ticket
	Warning Level = "warning" // real, but it does little harm or is hard to hit
)

// Pos is a place in a package. It holds no absolute path, so shared caches can store it.
type Pos struct {
	Package   string // import path
	File      string // base name, before any //line directive
	Line, Col int
}

// Step is one action of one actor in the order that does the damage.
type Step struct {
	Actor string // "A" or "B"
	Pos   Pos
	Text  string
	// Entry names the route or job that the actor runs.
	Entry string
	// Stack is the call path from the entry down to Pos, outermost first.
	Stack []Frame
}

// Frame is one function on a call path. Pos is where it calls the next one, or in the last frame the step itself.
type Frame struct {
	Func string // as package.Name or package.Type.Name
	Pos  Pos
}

// Finding is one fault.
type Finding struct {
	Rule   string
	Level  Level
	Damage Damage
	Pos    Pos
	// Func is the declaration that holds Pos, as Name or Type.Name.
	Func string
	// Subject is the table, key or field at stake. It never holds a local's name or a line number.
	Subject  string
	Story    string // the interleaving, as one clause
	Cure     string
	Schedule []Step
	// Also lists the other places that the same change cures, in the order in which they take over from Pos if it is silenced.
	Also []Place
	// Paths names the entries that reach the fault.
	Paths []string
	// Fix is set where the cure may be mechanical.
	Fix *Fix
}

// FixKind is a mechanical cure.
type FixKind string

// The mechanical cures.
const (
	FixContinue     FixKind = "continue"      // At: the return
	FixPublishLast  FixKind = "publish-last"  // At: the publication; Other: the last fill
	FixNamedColumns FixKind = "named-columns" // At: the whole-record write; Contested: the columns to leave out
	FixResetDerived FixKind = "reset-derived" // At: the setter's write; Names: the fields to zero
	FixUseTx        FixKind = "use-tx"        // At: the stray write; Other: the begin
	FixLoadOrStore  FixKind = "load-or-store" // At: the Store; Other: the Load
)

// Fix says which cure may apply where. Package fix decides whether it is safe to offer.
type Fix struct {
	Kind      FixKind
	At, Other Pos
	// Names lists the fields to reset, each as field=zero or field=clear.
	Names []string
	// Contested lists the columns that a whole-record write puts back over a rival's change.
	Contested []string
	// Edits is set once the cure is known to be safe. They are of At's file, sorted, and do not overlap.
	Edits []Edit
}

// Edits returns the edits of the finding's cure, if it is known to be safe.
func (f Finding) Edits() []Edit {
	if f.Fix == nil {
		return nil
	}
	return f.Fix.Edits
}

// Edit replaces the bytes from Start up to End with Text.
type Edit struct {
	Start, End int
	Text       string
}

// Skip names a function that could not be analyzed.
type Skip struct {
	Pos    Pos
	Func   string
	Reason string
}
