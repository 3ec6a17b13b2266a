package schema

import "go/ast"

// File is a .sql file, or one string of DDL from a Go file.
type File struct {
	// Path is a slash path relative to the module root.
	Path string
	Text string
	// Order ranks the strings of one Go file.
	Order int
}

// Set is the schema of a module. It is safe for concurrent use.
type Set struct{}

// New returns the schema that the files define.
func New(files []File) *Set { return &Set{} }

// Table returns the table as code in the folder fromDir sees it, or nil.
func (s *Set) Table(name, fromDir string) *Table { return nil }

// Engines returns the engines that the DDL nearest to fromDir is written for.
func (s *Set) Engines(fromDir string) Engine { return 0 }

// IsDDL reports cheaply whether a string may define tables or keys.
func IsDDL(text string) bool { return false }

// Decode returns the text of a .sql file.
func Decode(data []byte) string { return string(data) }

// FromEnt turns ent schemas into DDL.
func FromEnt(files []*ast.File) []File { return nil }

// ORM is a library whose struct tags describe a table.
type ORM uint8

// The libraries.
const (
	Gorm ORM = iota
	Bun
	Xorm
	Sqlx
	Bson
)

// Field is a field of a struct.
type Field struct {
	Name, Tag string
	// Type is the field's type as types.TypeString(t, nil) prints it.
	Type      string
	Anonymous bool
	// Embedded holds the fields of a struct type (or pointer to one). The tags decide whether it is flattened.
	Embedded []Field
}

// Model is the table that a struct maps to.
type Model struct {
	Table
	Fields []ModelField
}

// ModelField is a field that maps to a column.
type ModelField struct {
	Name, Column       string
	ReadOnly, AutoTime bool
}

// FromStruct reads a struct's tags.
func FromStruct(orm ORM, typeName string, fields []Field) *Model { return &Model{} }
