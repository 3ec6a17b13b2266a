package effects

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
)

// cell is a variable, a field or an element. A write under a condition makes its value a choice,
// so one heap serves every path of a trace.
type cell struct {
	*object
	parent *cell
	name   string
	typ    *flow.Type
	// value is nil while it is zero or, outside the trace, unread.
	value  *Value
	fields []*cell
	born   cond.Cond
	// origin is the same cell in an earlier trace, which is finished and must not be changed.
	origin  *cell
	address *Value

	// A map, slice or array has items. Its value stands for the items that are not listed.
	items  []*cell
	key    *Value // of an item
	length *Value

	lastRead  *Value
	readEpoch int
	class     string
}

// object is one allocation.
type object struct {
	root *cell
	// outside says that it is older than the trace; shared, that other goroutines can reach it.
	outside, shared bool
	// allocated says that this trace made it, where others come from calls that are out of sight.
	allocated bool
	// owner is the entry that made it; nil for a package variable or what a caller passes in.
	owner *Entry
	// loop is the loop in which its owner made it.
	loop *Loop
	// identity is the root of which it is a mirror.
	identity *cell
	// holder is the shared location that points to it.
	holder *cell
}

// pointee names the field that stands for whatever a shared pointer, map or atomic holds.
const pointee = "*"

func (m *machine) newObject(t *flow.Type) *cell {
	both := new(struct {
		cell
		object
	})
	both.cell = cell{object: &both.object, typ: t, born: m.guard}
	both.object = object{root: &both.cell, owner: m.Entry, loop: m.loop}
	return &both.cell
}

func (m *machine) allocate(t *flow.Type) *cell {
	c := m.newObject(t)
	c.allocated = true
	if t.Kind == flow.Array {
		c.length = number(t.Len)
	}
	if t.Kind == flow.Struct && m.Entry.wires {
		m.instances = append(m.instances, c)
	}
	return c
}

func (m *machine) outsideObject(t *flow.Type, origin *cell) *cell {
	c := m.newObject(t)
	if origin == nil {
		origin = m.program.instances[t.Name]
	}
	c.outside, c.shared, c.owner, c.origin = true, true, nil, origin
	return c
}

func (c *cell) find(name string) *cell {
	for _, field := range c.fields {
		if field.name == name {
			return field
		}
	}
	return nil
}

// up is the cell through which c is reached.
func (c *cell) up() *cell {
	if c.parent != nil {
		return c.parent
	}
	return c.holder
}

// inside reports whether c is reached through outer, or is outer.
func (c *cell) inside(outer *cell) bool {
	for depth := 0; c != nil && depth < 16; c, depth = c.up(), depth+1 {
		if c == outer {
			return true
		}
	}
	return false
}

// site is the field or variable by whose name c goes.
func (c *cell) site() *cell {
	for depth := 0; c.up() != nil && depth < 16; depth++ {
		if c.parent != nil && c.key == nil && c.name != pointee || c.parent == nil && c.name != "" {
			break
		}
		c = c.up()
	}
	return c
}

// className is the name by which every trace knows c: Type.field, or that of a variable.
func (c *cell) className() string {
	if c = c.site(); c.class != "" {
		return c.class
	}
	switch {
	case c.parent == nil && c.name == "":
		c.class = c.typ.Name
	case c.parent == nil:
		c.class = c.name
	case c.parent.typ.Name != "":
		c.class = c.parent.typ.Name + "." + c.name
	default:
		c.class = "?" // guards against a cycle of holders
		c.class = c.parent.className() + "." + c.name
	}
	return c.class
}

func (m *machine) fieldCell(c *cell, name string, t *flow.Type) *cell {
	if field := c.find(name); field != nil {
		if field.typ == flow.Unknown {
			field.typ = t
		}
		return field
	}
	field := &cell{object: c.object, parent: c, name: name, typ: t, born: c.born}
	for origin := c.origin; origin != nil && field.origin == nil; origin = origin.origin {
		field.origin = origin.find(name)
	}
	if c.value != nil && !c.outside {
		field.value = m.field(c.value, name, t)
	}
	c.fields = append(c.fields, field)
	return field
}

// placeOf is the cell to which a pointer that is no choice points, or nil for a nil pointer.
func (m *machine) placeOf(v *Value, t *flow.Type) *cell {
	if known := m.plain(v); known.op == opAddr {
		return known.cell
	}
	switch v = v.unboxed(); {
	case v.op == opZero || v.op == opConst || v.op == opClosure:
		return nil
	case v.op == opError:
		return m.placeOf(unknown(v.typ), t)
	case v.op == opStruct:
		c := m.allocate(v.typ)
		m.assign(c, v)
		return c
	case v.cell != nil:
	case v.home != nil:
		v.cell = m.behind(v.home, t)
	default:
		v.cell = m.newObject(t)
		v.cell.value = compose(opField, t, v)
	}
	if v.cell.typ == flow.Unknown {
		v.cell.typ = t
	}
	return v.cell
}

// behind is the object to which a shared location points, whichever that is.
func (m *machine) behind(home *cell, t *flow.Type) *cell {
	c := m.pointees[home]
	if c == nil {
		c = m.outsideObject(t, nil)
		c.holder, c.owner, c.loop = home, home.owner, home.loop
		m.pointees[home] = c
	}
	return c
}

// peek is c's value, with no event.
func (m *machine) peek(c *cell) *Value {
	if c.outside && c.typ.Kind == flow.Struct && c.value == nil {
		return &Value{op: opStruct, typ: c.typ, cell: c, args: []*Value{m.inherited(c)}}
	}
	if c.value == nil && c.outside {
		c.value = m.inherited(c)
	} else if c.value == nil {
		c.value = zeroOf(c.typ)
	}
	base := m.narrow(c.value)
	if len(c.fields) == 0 || c.fields[0].name == pointee {
		return base
	}
	if base.op == opStruct && base.cell == nil {
		base = base.args[0]
	}
	members, names := append(make([]*Value, 0, len(c.fields)+1), base), make([]string, len(c.fields))
	for i, field := range c.fields {
		members, names[i] = append(members, m.peek(field)), field.name
	}
	v := compose(opStruct, c.typ, members...)
	v.names = names
	return v
}

// assign sets c's value on the current path, with no event.
func (m *machine) assign(c *cell, v *Value) {
	if v = m.narrow(v); v.op == opStruct && v.typ.Kind == flow.Array {
		for i, index := range v.names {
			m.assign(m.item(c, &Value{op: opConst, typ: numberType, text: index}, v.typ.Elem), v.args[i+1])
		}
		return
	}
	if v.op == opStruct {
		for i, name := range v.names {
			t := flow.Unknown
			if v.args[i+1].op == opStruct {
				t = v.args[i+1].typ
			}
			m.fieldCell(c, name, t)
		}
	}
	for _, field := range c.fields {
		m.assign(field, m.field(v, field.name, field.typ))
	}
	c.lastRead = nil
	if m.guard == c.born && !c.outside {
		c.value = v
		return
	}
	old := c.value
	if old == nil && c.outside {
		old = m.inherited(c)
	} else if old == nil {
		old = zeroOf(c.typ)
	} else if old.op == opChoice && old.cond == m.guard {
		old = old.args[1]
	}
	c.value = choice(m.guard, v, old)
}

// field is a field of a struct value.
func (m *machine) field(v *Value, name string, t *flow.Type) *Value {
	switch v.op {
	case opZero, opConst, opClosure:
		return zeroOf(t)
	case opError:
		return unknown(t)
	case opHandle:
		return m.handleField(v, name, t)
	case opStruct:
		if i := slices.Index(v.names, name); i >= 0 {
			return v.args[i+1]
		}
		if v.cell != nil {
			return m.load(m.fieldCell(v.cell, name, t))
		}
		return m.field(v.args[0], name, t)
	}
	for i, known := range v.names {
		if known == name {
			return v.derived[i]
		}
	}
	var field *Value
	switch v.op {
	case opChoice:
		field = choice(v.cond, m.field(v.args[0], name, t), m.field(v.args[1], name, t))
	case opRow:
		field = m.column(v, name, t)
	default:
		field = compose(opField, t, v)
		if field.text = name; v.home != nil && v.typ.Kind == flow.Struct {
			field.home = m.fieldCell(v.home, name, t)
			field.hint = hintOf(m.peek(field.home))
		}
	}
	v.names, v.derived = append(v.names, name), append(v.derived, field)
	return field
}

// hintOf is v if it says anything.
func hintOf(v *Value) *Value {
	if v == nil || v.op == opUnknown && v.hint == nil && v.cell == nil {
		return nil
	}
	return v
}

// reached lists the origins of v and of what it points to.
func (m *machine) reached(v *Value, depth int) []Origin {
	v = m.narrow(m.narrow(v).unboxed())
	if v.op == opChoice && depth > 0 && v.typ.Kind != flow.String && v.typ.Kind != flow.Number {
		return mergeOrigins(mergeOrigins(v.origins, m.reached(v.args[0], depth-1)), m.reached(v.args[1], depth-1))
	}
	if v.op != opAddr || depth == 0 || v.cell.outside {
		return v.origins
	}
	c := v.cell
	var origins []Origin
	if c.value != nil || len(c.fields) > 0 {
		origins = m.peek(c).origins
	}
	for _, item := range c.items[:min(len(c.items), maxOrigins)] {
		origins = mergeOrigins(origins, m.reached(m.peek(item), depth-1))
	}
	return origins
}
