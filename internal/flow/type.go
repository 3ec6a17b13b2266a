package flow

import (
	"slices"
	"strings"
)

// Kind is the shape of a type's underlying type.
type Kind uint8

// The kinds of type.
const (
	Opaque Kind = iota
	Bool
	Number
	String
	Pointer
	Struct
	Slice
	Array
	Map
	Chan
	Signature
	Interface
	Results // a tuple
	TypeParam
)

// TypeID indexes Package.Types. The first type of every package is Opaque.
type TypeID int32

// Type is a Go type, as far as the engine cares.
type Type struct {
	Kind Kind
	// Name is path.Name for a named type, without type arguments, and empty for most others.
	Name string
	// Len is an array's length, or a type parameter's position.
	Len    int
	ElemID TypeID
	// ArgIDs holds a named type's type arguments, a tuple's members, or an unnamed function's parameters.
	ArgIDs []TypeID
	Fields []Field // of an unnamed struct
	// Failure says that a value which is not nil reports an error.
	Failure bool

	Elem *Type // set by Decode, as is Args
	Args []*Type
}

// Unknown stands where no type is recorded.
var Unknown = func() *Type {
	t := new(Type)
	t.Elem = t
	return t
}()

// Deref strips pointers from t.
func (t *Type) Deref() *Type {
	for depth := 0; t.Kind == Pointer && depth < 4; depth++ {
		t = t.Elem
	}
	return t
}

// Record strips pointers, slices and arrays from t.
func (t *Type) Record() *Type {
	if t = t.Deref(); t.Kind == Slice || t.Kind == Array {
		return t.Elem.Deref()
	}
	return t
}

// Package is the import path of a named type.
func (t *Type) Package() string { return t.Name[:max(strings.LastIndexByte(t.Name, '.'), 0)] }

// Base is a named type's name without its package.
func (t *Type) Base() string { return t.Name[strings.LastIndexByte(t.Name, '.')+1:] }

// With puts args in the place of t's type parameters.
func (t *Type) With(args []*Type) *Type {
	if len(args) == 0 || t.Kind == Opaque {
		return t
	}
	if t.Kind == TypeParam {
		if t.Len < len(args) {
			return args[t.Len]
		}
		return t
	}
	if t.Name != "" && len(t.Args) == 0 {
		return t
	}
	instance := *t
	if t.Name == "" {
		instance.Elem = t.Elem.With(args)
	}
	instance.Args = make([]*Type, len(t.Args))
	for i, arg := range t.Args {
		instance.Args[i] = arg.With(args)
	}
	return &instance
}

// IsContext reports whether t is context.Context.
func (t *Type) IsContext() bool { return t.Name == "context.Context" }

// Members lists the members of a tuple, or else t itself.
func (t *Type) Members() []*Type {
	if t.Kind == Results {
		return t.Args
	}
	return []*Type{t}
}

// First is the first member of a tuple, or else t itself.
func (t *Type) First() *Type {
	if t.Kind == Results && len(t.Args) > 0 {
		return t.Args[0]
	}
	return t
}

// CanFail reports whether a result of type t is or holds an error.
func (t *Type) CanFail() bool {
	return t.Failure || (t.Kind == Results && slices.ContainsFunc(t.Args, (*Type).CanFail))
}
