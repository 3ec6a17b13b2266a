// Package flow is the compact form of a package's code that travels in facts.
// It keeps control flow, data flow and names, and needs no type checker to read.
package flow

import (
	"bytes"
	"encoding/gob"
	"slices"

	"github.com/racevet/racevet/internal/schema"
)

// Package is the code of one Go package, without its tests.
type Package struct {
	Path, Name string
	Imports    []string
	*Layout
	// Borrowed says that it is a dependency, followed only for what it does on its callers' behalf.
	Borrowed bool
	Funcs    []*Func
	Decls    []*Decl
	// Mutated names the fields (Type.field) and variables that are written after construction.
	Mutated []string
	// DDL holds the schema statements found in Go code; each Path is a base name.
	DDL []schema.File
	// Embeds lists the variables that hold the text of a .sql file.
	Embeds []Embed
	// ExpectDuplicates names the declarations that test for a duplicate-key error.
	ExpectDuplicates []string
	// Ent is set where ent has generated the package.
	Ent *Ent

	// The tables that instructions index.
	Strings  []string
	Types    []*Type
	Operands []*Operand
}

// Embed is a go:embed of one file, given relative to the package.
type Embed struct{ Variable, File string }

// Boxing is one conversion of a type, which may itself be an interface, to an interface.
type Boxing struct {
	Concrete, Interface TypeID
	// Methods names the interface's methods.
	Methods []string
}

// Decl is a named type's definition.
type Decl struct {
	Name string
	// File is the base name of the file that declares it, where that is in its own package.
	File    string
	Fields  []Field
	Methods []Method // of the pointer to it, or of the interface
	// Synced says that it holds a mutex or an atomic, so its author expects it to be shared.
	Synced bool
}

// Field is a field of a struct.
type Field struct {
	Name, Tag string
	TypeID    TypeID
	Embedded  bool
	Type      *Type // set by Decode
}

// Method is a member of a method set.
type Method struct {
	Name      string
	Signature string // empty where it mentions a type parameter
	// Via lists the embedded fields through which the method is promoted.
	Via      []Field
	TargetID OperandID
	Target   *Operand // set by Decode
}

// OperandKind tells operands apart.
type OperandKind uint8

// The kinds of operand.
const (
	Constant OperandKind = iota
	ZeroValue
	Variable // the address of a package variable
	Function
	Abstract // a method of an interface
	Builtin
)

// OperandID indexes Package.Operands.
type OperandID int32

// Operand is a value that no instruction computes.
type Operand struct {
	Kind OperandKind
	// Text is a constant's value, or the symbol of anything else: path.Name or path.Type.Name.
	Text string
	// Package, Receiver and Name are the parts of a symbol.
	Package, Receiver, Name string
	PointerReceiver         bool
	Variadic                bool
	TypeID                  TypeID
	TypeArgIDs              []TypeID

	Type     *Type // set by Decode, as is TypeArgs
	TypeArgs []*Type
}

// Encode serializes p: first its layout, which can so be read alone, and then its code.
func (p *Package) Encode() (Blob, error) {
	var code, all bytes.Buffer
	bare := *p
	bare.Layout = nil
	if err := gob.NewEncoder(&code).Encode(bare); err != nil {
		return Blob{}, err
	}
	p.Shape = p.shapeOf(code.Bytes())
	err := gob.NewEncoder(&all).Encode(p.Layout)
	return NewBlob(p.Path, slices.Concat(all.Bytes(), code.Bytes())), err
}

// Layout reads the layout of the package in b.
func (b Blob) Layout() (*Layout, error) {
	layout := new(Layout)
	return layout, b.read(layout)
}

// Decode reads the package in b. Its functions' bodies are unpacked on first use.
func (b Blob) Decode() (*Package, error) {
	p := &Package{Layout: new(Layout)}
	if err := b.read(p.Layout, p); err != nil {
		return nil, err
	}
	for _, t := range p.Types {
		t.Elem, t.Args = p.Types[t.ElemID], p.types(t.ArgIDs)
		p.linkFields(t.Fields)
	}
	for _, o := range p.Operands {
		o.Type, o.TypeArgs = p.Types[o.TypeID], p.types(o.TypeArgIDs)
	}
	for _, d := range p.Decls {
		p.linkFields(d.Fields)
		for i := range d.Methods {
			m := &d.Methods[i]
			m.Target = p.Operands[m.TargetID]
			p.linkFields(m.Via)
		}
	}
	for _, f := range p.Funcs {
		f.pkg, f.params, f.results = p, p.types(f.ParamIDs), p.types(f.ResultIDs)
	}
	return p, nil
}

func (p *Package) types(ids []TypeID) []*Type {
	types := make([]*Type, len(ids))
	for i, id := range ids {
		types[i] = p.Types[id]
	}
	return types
}

func (p *Package) linkFields(fields []Field) {
	for i := range fields {
		fields[i].Type = p.Types[fields[i].TypeID]
	}
}
