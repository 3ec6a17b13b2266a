package flow

import (
	"sync"

	"github.com/racevet/racevet/internal/finding"
)

// Op is an instruction's operation.
type Op uint8

// The operations. Args lists the operands in the order given.
const (
	Havoc      Op = iota // an unknown value computed from Args
	Alloc                // a new variable of Type
	Make                 // a new map, slice or channel; length
	Phi                  // one Arg for each incoming edge
	Load                 // address
	Store                // address, value
	FieldAddr            // pointer; Name is the field
	FieldOf              // struct; Name is the field
	IndexAddr            // slice or array pointer, index
	Index                // array, index
	Lookup               // map, key; gives value and ok if Type is a tuple
	MapUpdate            // map, key, value
	Composite            // name, value, name, value...; zero members are left out
	Binary               // x, y; Name is the operator
	Unary                // x; Name is the operator
	Copy                 // x, converted to Type
	Box                  // x, of Type, put in an interface
	Assert               // x; gives value and ok if Type is a tuple
	TypeSwitch           // x
	Extract              // tuple, index
	Reslice              // x, low, high
	Next                 // map or string; gives ok, key and value
	Closure              // function, bindings...
	Bind                 // method, receiver
	Call                 // callee, arguments...
	Go                   // as Call
	Defer                // as Call
	Send                 // channel, value
	Receive              // channel
	Select               // for each case: channel, and the value to send or the channel again
	RunDefers
	Jump
	If     // condition
	Switch // tag, then one constant for each successor; the tag again for the default
	Return // results...
	Stop   // a panic or an exit
)

// Ref is a register if it is not negative, and otherwise the operand ^Ref.
// Parameters come first, then captured variables, then one register for each instruction.
type Ref int32

// Instr is an instruction.
type Instr struct {
	Op    Op
	Place PlaceID
	Block int32
	Type  *Type
	Name  string
	Args  []Ref
}

// WithDefault is the Name of a Select that does not wait.
const WithDefault = "default"

// Block is a basic block. Blocks stand in topological order, with each loop's blocks together.
type Block struct {
	Index int32
	// Dominator is the nearest block through which every path to it leads.
	Dominator  int32
	Start, End int32 // its instructions
	// FirstEdge and EndEdge bound the numbers of its incoming edges.
	FirstEdge, EndEdge int32
	Out                []Edge
	// LoopEnd is the first block after the loop that this one heads, or 0.
	LoopEnd int32
	// Indexed says that the loop ranges over a slice or an array.
	Indexed bool
}

// Edge leads to a block.
type Edge struct{ To, Number int32 }

// Body is a function's code.
type Body struct {
	Instrs []Instr
	Blocks []Block
	Edges  int32
}

// Func is a function, method or function literal.
type Func struct {
	// Symbol is path.Name or path.Type.Name, with $n for each level of literal.
	Symbol string
	// Decl is the top-level declaration that holds it, as Name or Type.Name.
	Decl  string
	File  string
	Place PlaceID

	Method, Literal, Exported bool
	// Init marks the code that initializes the package.
	Init bool
	// Writes says that it stores to memory that it did not allocate.
	Writes bool
	// SetsGlobal says that it assigns a package variable, or something within one.
	SetsGlobal bool
	// Works says that it has a worker's loop: one that receives from a channel, or has no way out.
	Works bool
	// Concurrent says that it starts a goroutine or sends on a channel.
	Concurrent bool
	// Indirect says that it calls a function value.
	Indirect bool
	// Memoizes says that it tests and writes the same field of its receiver.
	Memoizes bool
	// Skipped says why there is no body.
	Skipped string

	ParamIDs, ResultIDs []TypeID
	Captures            int
	Size                int
	// Uses lists the functions, methods and variables that it mentions.
	Uses []OperandID
	// Values lists those of its Uses that are functions which it hands on, rather than calls.
	Values []OperandID
	// Signature spells its parameters and results, without the receiver.
	Signature string
	// Dispatches lists the signatures of the function values that it takes from a field, a variable or a container, and calls.
	Dispatches []string
	// Boxings lists its conversions to interfaces that have methods.
	Boxings []Boxing
	Code    []int32

	pkg             *Package
	params, results []*Type
	unpack          sync.Once
	body            Body
}

// Package is the package that declares f.
func (f *Func) Package() *Package { return f.pkg }

// Params lists the types of f's receiver and parameters.
func (f *Func) Params() []*Type { return f.params }

// Results lists the types of f's results.
func (f *Func) Results() []*Type { return f.results }

// Pos is the place of in, or of f itself where in is nil or has none.
func (f *Func) Pos(in *Instr) finding.Pos {
	if in != nil && in.Place != 0 {
		return f.pkg.Pos(f.pkg.Path, in.Place)
	}
	return f.pkg.Pos(f.pkg.Path, f.Place)
}

// PackInstr appends an instruction to f's code. All instructions come before all blocks.
func (f *Func) PackInstr(op Op, place PlaceID, typ TypeID, name int32, args []Ref) {
	f.Size++
	f.Code = append(f.Code, int32(op), int32(place), int32(typ), name, int32(len(args)))
	for _, arg := range args {
		f.Code = append(f.Code, int32(arg))
	}
}

// PackBlock appends a block to f's code.
func (f *Func) PackBlock(b Block) {
	var indexed int32
	if b.Indexed {
		indexed = 1
	}
	f.Code = append(f.Code, b.Start, b.End, b.FirstEdge, b.EndEdge, b.LoopEnd, indexed, b.Dominator, int32(len(b.Out)))
	for _, e := range b.Out {
		f.Code = append(f.Code, e.To, e.Number)
	}
}

// Body unpacks f's code, and lets go of the packed form.
func (f *Func) Body() *Body {
	f.unpack.Do(func() {
		code := f.Code
		f.Code = nil
		refs := make([]Ref, 0, 2*f.Size)
		f.body.Instrs = make([]Instr, f.Size)
		for i := range f.body.Instrs {
			start, end := len(refs), 5+code[4]
			for _, arg := range code[5:end] {
				refs = append(refs, Ref(arg))
			}
			f.body.Instrs[i] = Instr{Op(code[0]), PlaceID(code[1]), 0, f.pkg.Types[code[2]], f.pkg.Strings[code[3]], refs[start:]}
			code = code[end:]
		}
		for len(code) > 0 {
			b := Block{Start: code[0], End: code[1], FirstEdge: code[2], EndEdge: code[3], LoopEnd: code[4], Indexed: code[5] == 1}
			b.Index, b.Dominator = int32(len(f.body.Blocks)), code[6]
			b.Out, code = make([]Edge, code[7]), code[8:]
			for i := range b.Out {
				b.Out[i], code = Edge{code[0], code[1]}, code[2:]
			}
			for i := b.Start; i < b.End; i++ {
				f.body.Instrs[i].Block = b.Index
			}
			f.body.Blocks, f.body.Edges = append(f.body.Blocks, b), b.EndEdge
		}
	})
	return &f.body
}
