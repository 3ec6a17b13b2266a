package gocode

// This file reads how a program names its tables, and the keys that a model's methods declare.

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
)

var modelMethods = map[string]func(*reader, *ast.FuncDecl){
	"TableName":    (*reader).readTableName,
	"TableUnique":  (*reader).readBeegoKeys,
	"TableIndices": (*reader).readXormKeys,
}

func (r *reader) declare(method *ast.FuncDecl, call schema.Call) {
	fn, ok := r.Info.Defs[method.Name].(*types.Func)
	if !ok || fn.Signature().Recv() == nil {
		return
	}
	if model := structOf(fn.Signature().Recv().Type()); model != nil {
		call.Model.Symbol = model.symbol
		r.emit("", &call)
	}
}

func (r *reader) readTableName(method *ast.FuncDecl) {
	result := onlyResult(method.Body)
	if call, ok := result.(*ast.CallExpr); ok && calledName(call) == "TableName" && len(call.Args) == 1 && r.callee(call) == nil {
		r.declare(method, schema.Call{Action: schema.NameByRule, Table: r.text(call.Args[0])})
		return
	}
	if result == nil { // The last return is the one for the usual case.
		if body := method.Body.List; len(body) > 0 {
			result = onlyResult(&ast.BlockStmt{List: body[len(body)-1:]})
		}
	}
	r.declare(method, schema.Call{Action: schema.NameTable, Table: r.text(result)})
}

func (r *reader) readBeegoKeys(method *ast.FuncDecl) {
	if keys, ok := onlyResult(method.Body).(*ast.CompositeLit); ok {
		for _, element := range keys.Elts {
			if key, ok := element.(*ast.CompositeLit); ok {
				r.declare(method, schema.Call{Action: schema.DeclareKey, Names: r.texts(key.Elts)})
			}
		}
	}
}

// readXormKeys reads key := schemas.NewIndex("name", schemas.UniqueType); key.AddColumn("a", "b").
func (r *reader) readXormKeys(method *ast.FuncDecl) {
	var keys []types.Object
	columns := map[types.Object][]string{}
	for n := range ast.Preorder(method.Body) {
		if call, ok := n.(*ast.CallExpr); ok && calledName(call) == "AddColumn" {
			if key := r.receiver(call); r.isUniqueIndex(r.values[key]) {
				if columns[key] = append(columns[key], r.texts(call.Args)...); !slices.Contains(keys, key) {
					keys = append(keys, key)
				}
			}
		}
	}
	for _, key := range keys {
		r.declare(method, schema.Call{Action: schema.DeclareKey, Names: columns[key]})
	}
}

func (r *reader) receiver(call *ast.CallExpr) types.Object {
	if method, ok := call.Fun.(*ast.SelectorExpr); ok {
		name, _ := method.X.(*ast.Ident)
		return r.Info.Uses[name]
	}
	return nil
}

func (r *reader) isUniqueIndex(e ast.Expr) bool {
	call, ok := e.(*ast.CallExpr)
	return ok && calledName(call) == "NewIndex" && len(call.Args) == 2 && strings.HasSuffix(types.ExprString(call.Args[1]), "UniqueType")
}

func (r *reader) setNaming(orm schema.ORM, naming schema.Naming) {
	r.emit("", &schema.Call{Action: schema.SetNaming, Model: schema.Struct{ORM: orm}, Naming: naming})
}

func (r *reader) readNamingStrategy(literal *ast.CompositeLit) {
	name, ok := literal.Type.(*ast.SelectorExpr)
	if !ok || name.Sel.Name != "NamingStrategy" || !slices.Contains(r.ormsOf(name.Sel), schema.Gorm) {
		return
	}
	naming := schema.Naming{Singular: r.isTrue(field(literal, "SingularTable"))}
	if prefix := field(literal, "TablePrefix"); prefix != nil {
		naming.Tables.Prefix = r.text(prefix)
	}
	if r.isTrue(field(literal, "NoLowerCase")) {
		naming.Tables.Mapper, naming.Columns.Mapper = schema.SameMapper, schema.SameMapper
	}
	if replacer, ok := field(literal, "NameReplacer").(*ast.CallExpr); ok && calledName(replacer) == "NewReplacer" {
		if pairs := r.texts(replacer.Args); !slices.Contains(pairs, sqltext.Hole) {
			naming.Replace = pairs
		}
	}
	r.setNaming(schema.Gorm, naming)
}

// readNameHandler reads jinzhu/gorm's DefaultTableNameHandler = func(db *gorm.DB, name string) string {…}.
func (r *reader) readNameHandler(assign *ast.AssignStmt) {
	target, isSelector := assign.Lhs[0].(*ast.SelectorExpr)
	fn, isFunc := assign.Rhs[0].(*ast.FuncLit)
	if !isSelector || !isFunc || target.Sel.Name != "DefaultTableNameHandler" {
		return
	}
	_, unbind := r.bindValues(&ast.FuncDecl{Type: fn.Type}, []value{unknown, {text: schema.TableMark}})
	defer unbind()
	var rule schema.Rule
	rule.Prefix, rule.Suffix, _ = strings.Cut(r.text(onlyResult(fn.Body)), schema.TableMark)
	r.setNaming(schema.GormV1, schema.Naming{Tables: rule})
}

func (c libraryCall) singularTable() {
	if len(c.call.Args) == 1 {
		c.setNaming(c.orm, schema.Naming{Singular: c.isTrue(c.call.Args[0])})
	}
}

func (c libraryCall) registerWithAffix() {
	if len(c.call.Args) == 0 {
		return
	}
	rule := schema.Rule{Prefix: c.text(c.call.Args[0])}
	if calledName(c.call) == "RegisterModelWithSuffix" {
		rule = schema.Rule{Suffix: rule.Prefix}
	}
	c.setNaming(c.orm, schema.Naming{Tables: rule})
}

func (c libraryCall) setMapper() {
	if len(c.call.Args) != 1 {
		return
	}
	var naming schema.Naming
	rule := c.mapperRule(c.call.Args[0], maxMappers)
	if calledName(c.call) != "SetColumnMapper" {
		naming.Tables = rule
	}
	if calledName(c.call) != "SetTableMapper" {
		naming.Columns = rule
	}
	c.setNaming(c.orm, naming)
}

// maxMappers bounds how many of xorm's mappers may wrap each other.
const maxMappers = 8

func (r *reader) mapperRule(e ast.Expr, budget int) schema.Rule {
	if name, ok := e.(*ast.Ident); ok && budget > 0 {
		return r.mapperRule(r.values[r.Info.Uses[name]], budget-1)
	}
	if e == nil || budget == 0 {
		return schema.Rule{}
	}
	if call, ok := e.(*ast.CallExpr); ok && len(call.Args) > 0 && calledName(call) != "new" {
		rule := r.mapperRule(call.Args[0], budget-1)
		switch affix := r.text(call.Args[len(call.Args)-1]); calledName(call) {
		case "NewPrefixMapper":
			rule.Prefix = affix + rule.Prefix
		case "NewSuffixMapper":
			rule.Suffix += affix
		}
		return rule
	}
	switch spelled := types.ExprString(e); {
	case strings.Contains(spelled, "GonicMapper"):
		return schema.Rule{Mapper: schema.GonicMapper}
	case strings.Contains(spelled, "SameMapper"):
		return schema.Rule{Mapper: schema.SameMapper}
	}
	return schema.Rule{}
}
