package gocode

// This file holds what the migrators of gorm, xorm, bun, go-pg and beego do.

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/sqltext"
)

var ormPaths = []struct {
	part string
	orm  schema.ORM
}{
	{"gorm.io/gorm", schema.Gorm}, {"jinzhu/gorm", schema.GormV1}, {"xorm", schema.Xorm},
	{"uptrace/bun", schema.Bun}, {"go-pg/pg", schema.GoPG}, {"beego", schema.Beego},
}

func imports(files []*ast.File, parts ...string) bool {
	for _, file := range files {
		for _, spec := range file.Imports {
			if slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(spec.Path.Value, part) }) {
				return true
			}
		}
	}
	return false
}

func importedORMs(files []*ast.File) []schema.ORM {
	var orms []schema.ORM
	for _, library := range ormPaths {
		if imports(files, library.part) {
			orms = append(orms, library.orm)
		}
	}
	return orms
}

// ormsOf returns the libraries that a name may belong to.
func (r *reader) ormsOf(name *ast.Ident) []schema.ORM {
	object := r.Info.Uses[name]
	if object == nil {
		return r.orms
	}
	for _, library := range ormPaths {
		if object.Pkg() != nil && strings.Contains(object.Pkg().Path(), library.part) {
			return []schema.ORM{library.orm}
		}
	}
	return nil
}

// A libraryCall is a call with the chain that leads to it: db.Model(&T{}).RemoveIndex("x").
type libraryCall struct {
	*reader
	orm  schema.ORM
	call *ast.CallExpr
	// chain holds this call and the earlier ones, first to last.
	chain []*ast.CallExpr
}

type handler func(libraryCall)

// handlers is filled in init, as its functions refer back to it.
var handlers map[string]map[schema.ORM]handler

func init() {
	handlers = map[string]map[schema.ORM]handler{}
	add := func(orm schema.ORM, names string, h handler) {
		for name := range strings.FieldsSeq(names) {
			if handlers[name] == nil {
				handlers[name] = map[schema.ORM]handler{}
			}
			handlers[name][orm] = h
		}
	}
	for _, orm := range []schema.ORM{schema.Gorm, schema.GormV1} {
		add(orm, "AutoMigrate CreateTable", libraryCall.syncAll)
		add(orm, "DropTable DropTableIfExists", libraryCall.dropAll)
	}
	add(schema.Gorm, "CreateIndex CreateConstraint", onModel(schema.CreateKey, 1))
	add(schema.Gorm, "DropIndex DropConstraint", onModel(schema.DropKey, 1))
	add(schema.Gorm, "DropColumn", onModel(schema.DropColumn, 1))
	add(schema.Gorm, "RenameColumn", onModel(schema.RenameColumn, 2))
	add(schema.Gorm, "RenameIndex", libraryCall.renameIndex)
	add(schema.Gorm, "RenameTable", libraryCall.renameTable)
	add(schema.GormV1, "AddUniqueIndex", libraryCall.addUniqueIndex)
	add(schema.GormV1, "RemoveIndex", onChain(schema.DropKey))
	add(schema.GormV1, "DropColumn", onChain(schema.DropColumn))
	add(schema.GormV1, "SingularTable", libraryCall.singularTable)
	add(schema.Xorm, "Sync Sync2 SyncWithOptions CreateUniques", libraryCall.syncAll)
	add(schema.Xorm, "DropTable DropTables", libraryCall.dropAll)
	add(schema.Xorm, "SetMapper SetTableMapper SetColumnMapper", libraryCall.setMapper)
	add(schema.Bun, "ResetModel", libraryCall.syncAll)
	add(schema.GoPG, "CreateTable", libraryCall.syncAny)
	add(schema.Beego, "RunSyncdb RunCommand", libraryCall.syncAny)
	add(schema.Beego, "RegisterModelWithPrefix RegisterModelWithSuffix", libraryCall.registerWithAffix)
}

// bunBuilders are known by the call that starts them, and read whole.
var bunBuilders = map[string]handler{
	"NewCreateTable": func(c libraryCall) { c.sync(c.subject()) },
	"NewDropTable":   func(c libraryCall) { c.run(c.subject(), "DROP TABLE "+quotedTable) },
	"NewCreateIndex": libraryCall.createBunIndex,
	"NewDropIndex":   func(c libraryCall) { c.emit("DROP INDEX "+sqltext.Quote(c.chained("Index").text), nil) },
	"NewDropColumn":  func(c libraryCall) { c.act(schema.DropColumn, c.subject(), c.chained("Column").text) },
}

// driverOpeners take the name of a database/sql driver first.
var driverOpeners = []string{"Open", "Connect", "MustConnect", "MustOpen", "NewEngine"}

func isSchemaWord(name string) bool {
	return handlers[name] != nil || bunBuilders[name] != nil || slices.Contains(driverOpeners, name) ||
		name == "NamingStrategy" || name == "DefaultTableNameHandler"
}

// readLibraryCall reports whether it has read all of the call.
func (r *reader) readLibraryCall(call *ast.CallExpr) bool {
	c := libraryCall{reader: r, call: call}
	for link := call; link != nil; {
		c.chain = slices.Insert(c.chain, 0, link)
		method, ok := link.Fun.(*ast.SelectorExpr)
		if !ok {
			break
		}
		link, _ = method.X.(*ast.CallExpr)
	}
	for _, link := range c.chain {
		if read := bunBuilders[calledName(link)]; read != nil && slices.Contains(r.ormsOf(calledIdent(link)), schema.Bun) {
			c.orm = schema.Bun
			read(c)
			return true
		}
	}
	r.readOpen(call)
	for _, c.orm = range r.ormsOf(calledIdent(call)) {
		if read := handlers[calledName(call)][c.orm]; read != nil {
			read(c)
			break
		}
	}
	return false
}

func (r *reader) readOpen(call *ast.CallExpr) {
	fn, ok := r.Info.Uses[calledIdent(call)].(*types.Func)
	if !ok || !slices.Contains(driverOpeners, fn.Name()) || len(call.Args) < 2 || r.constant(call.Args[0]) == "" {
		return
	}
	if first := fn.Signature().Params().At(0).Name(); first == "driverName" || first == "dialect" {
		r.emit("", &schema.Call{Action: schema.OpenDriver, Names: []string{r.constant(call.Args[0])}})
	}
}

// chained returns the first argument of the last call in the chain that has one of the names.
func (c libraryCall) chained(names ...string) value {
	for _, link := range slices.Backward(c.chain) {
		if slices.Contains(names, calledName(link)) && len(link.Args) > 0 {
			return c.eval(link.Args[0])
		}
	}
	return value{}
}

// subject returns what the chain is about.
func (c libraryCall) subject() value {
	return value{model: c.chained("Model").model, text: c.chained("Table", "TableExpr", "ModelTableExpr").text}
}

// act emits a Call on a model or a table's name.
func (c libraryCall) act(action schema.Action, subject value, names ...string) {
	c.emit("", c.describe(action, subject, names))
}

func (c libraryCall) describe(action schema.Action, subject value, names []string) *schema.Call {
	call := &schema.Call{Action: action, Names: names}
	if subject.model != nil {
		call.Model = subject.model.describe(c.Types)
	}
	if subject.model == nil || subject.text != sqltext.Hole {
		call.Table = sqltext.ParseTable(subject.text)
	}
	call.Model.ORM = c.orm
	return call
}

var quotedTable = sqltext.Quote(schema.TableMark)

func (c libraryCall) run(subject value, sql string) {
	c.emit(sql, c.describe(schema.RunSQL, subject, nil))
}

// subjects returns the models or names that are a call's arguments.
func (c libraryCall) subjects() []value {
	args := c.arguments(c.call)
	if name := calledName(c.call); len(args) > 0 && (name == "SyncWithOptions" || name == "ResetModel") {
		return args[1:]
	}
	return args
}

func (c libraryCall) syncAny() { c.act(schema.SyncAny, value{}) }

func (c libraryCall) sync(subject value) {
	if subject.model == nil {
		c.syncAny()
	} else {
		c.act(schema.Sync, subject)
	}
}

func (c libraryCall) syncAll() {
	for _, arg := range c.subjects() {
		c.sync(value{model: arg.model, text: c.subject().text})
	}
}

func (c libraryCall) dropAll() {
	for _, arg := range c.subjects() {
		c.run(arg, "DROP TABLE "+quotedTable)
	}
}

// onModel reads a call whose arguments are a model and then names.
func onModel(action schema.Action, names int) handler {
	return func(c libraryCall) {
		if len(c.call.Args) == 1+names {
			c.act(action, c.eval(c.call.Args[0]), c.texts(c.call.Args[1:])...)
		}
	}
}

// onChain reads a call whose only argument is a name.
func onChain(action schema.Action) handler {
	return func(c libraryCall) {
		if len(c.call.Args) == 1 {
			c.act(action, c.subject(), c.text(c.call.Args[0]))
		}
	}
}

func (c libraryCall) renameIndex() {
	if args := c.arguments(c.call); len(args) == 3 {
		c.run(args[0], "ALTER TABLE "+quotedTable+" RENAME INDEX "+sqltext.Quote(args[1].text)+" TO "+sqltext.Quote(args[2].text))
	}
}

func (c libraryCall) renameTable() {
	switch args := c.arguments(c.call); {
	case len(args) != 2:
	case args[1].model == nil:
		c.run(args[0], "ALTER TABLE "+quotedTable+" RENAME TO "+sqltext.Quote(args[1].text))
	default:
		c.run(args[1], "ALTER TABLE "+sqltext.Quote(args[0].text)+" RENAME TO "+quotedTable)
	}
}

func (c libraryCall) createIndex(name string, parts, conditions []string) {
	sql := "CREATE UNIQUE INDEX " + sqltext.Quote(cmp.Or(name, sqltext.Hole)) + " ON " + quotedTable + " (" + strings.Join(parts, ", ") + ")"
	if conditions != nil {
		sql += " WHERE (" + strings.Join(conditions, ") AND (") + ")"
	}
	c.run(c.subject(), sql)
}

func (c libraryCall) addUniqueIndex() {
	var conditions []string
	if where := c.chained("Where").text; where != "" {
		conditions = append(conditions, where)
	}
	if names := c.texts(c.call.Args); len(names) > 1 {
		c.createIndex(names[0], names[1:], conditions)
	}
}

func (c libraryCall) createBunIndex() {
	var parts, conditions []string
	unique := false
	for _, link := range c.chain {
		switch args := c.texts(link.Args); calledName(link) {
		case "Unique":
			unique = true
		case "Column":
			parts = append(parts, args...)
		case "ColumnExpr":
			parts = append(parts, args[:min(1, len(args))]...)
		case "Where", "WhereOr":
			conditions = append(conditions, args[:min(1, len(args))]...)
		}
	}
	if unique {
		c.createIndex(c.chained("Index").text, parts, conditions)
	}
}
