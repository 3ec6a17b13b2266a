package interp

import (
	"slices"

	"github.com/racevet/racevet/internal/cond"
	"github.com/racevet/racevet/internal/flow"
	"github.com/racevet/racevet/internal/trace"
)

// Cell is a variable, a field or an element. A write under a condition makes its value a choice,
// so one heap serves every path of a trace.
type Cell struct {
	*object
	Parent *Cell
	Name   string
	Type   *flow.Type
	// Value is nil while it is zero or, outside the trace, unread.
	Value  *Value
	Fields []*Cell
	born   cond.Cond
	// origin is the same cell in an earlier trace, which is finished and must not be changed.
	origin  *Cell
	address *Value

	// A map, slice or array has items. Its value stands for the items that are not listed.
	Items  []*Cell
	Key    *Value // of an item
	Length *Value

	lastRead  *Value
	readEpoch int
	class     string
	location  *trace.Location
	assigned  bool
	// setBy is the entry that has assigned it, other than in a worker's loop.
	setBy *trace.Entry
}

// object is one allocation.
type object struct {
	root *Cell
	// Outside says that it is older than the trace; shared, that other goroutines can reach it.
	Outside, Shared bool
	// Allocated says that this trace made it, where others come from calls that are out of sight.
	Allocated bool
	// owner is the entry that made it; nil for a package variable or what a caller passes in.
	owner *trace.Entry
	// loop is the loop in which its owner made it.
	loop *trace.Loop
	// identity is the root of which it is a mirror.
	identity *Cell
	// holder is the shared location that points to it.
	holder *Cell
	// capacity is that of a channel or a semaphore.
	capacity *Value
	// supposed is as in trace.Object.
	supposed string
}

// Pointee names the field that stands for whatever a shared pointer, map or atomic holds.
const Pointee = "*"

func (m *Machine) newObject(t *flow.Type) *Cell {
	o := m.arena.objects.one()
	o.root, o.owner, o.loop = m.newCell(o, nil, t, m.Guard), m.Entry, m.Loop
	return o.root
}

func (m *Machine) newCell(in *object, parent *Cell, t *flow.Type, born cond.Cond) *Cell {
	c := m.arena.cells.one()
	c.object, c.Parent, c.Type, c.born = in, parent, t, born
	return c
}

func (m *Machine) Allocate(t *flow.Type) *Cell {
	c := m.newObject(t)
	c.Allocated = true
	if t.Kind == flow.Array {
		c.Length = number(t.Len)
	}
	if t.Kind == flow.Struct && m.Entry.Wires {
		m.instances = append(m.instances, c)
	}
	if t.Kind == flow.Struct && !m.Entry.Wires && m.Program.Wired(t.Name) && !slices.Contains(m.result.Remade, t.Name) {
		m.result.Remade = append(m.result.Remade, t.Name)
	}
	return c
}

func (m *Machine) outsideObject(t *flow.Type, origin *Cell) *Cell {
	c := m.newObject(t)
	if origin == nil {
		origin = m.Program.instances[t.Name]
	}
	c.Outside, c.Shared, c.owner, c.origin = true, true, nil, origin
	return c
}

func (c *Cell) find(name string) *Cell {
	for _, field := range c.Fields {
		if field.Name == name {
			return field
		}
	}
	return nil
}

// up is the cell through which c is reached.
func (c *Cell) up() *Cell {
	if c.Parent != nil {
		return c.Parent
	}
	return c.holder
}

// inside reports whether c is reached through outer, or is outer.
func (c *Cell) inside(outer *Cell) bool {
	for depth := 0; c != nil && depth < 16; c, depth = c.up(), depth+1 {
		if c == outer {
			return true
		}
	}
	return false
}

// Site is the field or variable by whose name c goes.
func (c *Cell) Site() *Cell {
	for depth := 0; c.up() != nil && depth < 16; depth++ {
		if c.Parent != nil && c.Key == nil && c.Name != Pointee || c.Parent == nil && c.Name != "" {
			break
		}
		c = c.up()
	}
	return c
}

// ClassName is the name by which every trace knows c: Type.field, or that of a variable.
func (c *Cell) ClassName() string {
	if c = c.Site(); c.class != "" {
		return c.class
	}
	switch {
	case c.Parent == nil && c.Name == "":
		c.class = c.Type.Name
	case c.Parent == nil:
		c.class = c.Name
	case c.Parent.Type.Name != "":
		c.class = c.Parent.Type.Name + "." + c.Name
	default:
		c.class = "?" // guards against a cycle of holders
		c.class = c.Parent.ClassName() + "." + c.Name
	}
	return c.class
}

func (m *Machine) FieldCell(c *Cell, name string, t *flow.Type) *Cell {
	if field := c.find(name); field != nil {
		if field.Type == flow.Unknown {
			field.Type = t
		}
		return field
	}
	field := m.newCell(c.object, c, t, c.born)
	field.Name = name
	for origin := c.origin; origin != nil && field.origin == nil; origin = origin.origin {
		field.origin = origin.find(name)
	}
	if c.Value != nil && !c.Outside {
		field.Value = m.FieldOf(c.Value, name, t)
	}
	c.Fields = m.arena.fields.extend(c.Fields, field)
	return field
}

// PlaceOf is the cell to which a pointer that is no choice points, or nil for a nil pointer.
func (m *Machine) PlaceOf(v *Value, t *flow.Type) *Cell {
	if known := m.Plain(v); known.Op == trace.OpAddr {
		return known.Cell
	}
	switch v = v.Unboxed(); {
	case v.Op == trace.OpZero || v.Op == trace.OpConst || v.Op == trace.OpClosure:
		return nil
	case v.Op == trace.OpError:
		return m.PlaceOf(m.Unknown(v.Type), t)
	case v.Op == trace.OpStruct:
		c := m.Allocate(v.Type)
		m.Assign(c, v)
		return c
	case v.Cell != nil:
	case v.Home != nil:
		v.Cell = m.behind(v.Home, t)
	default:
		v.Cell = m.newObject(t)
		v.Cell.Value = m.Compose(trace.OpField, t, v)
	}
	if v.Cell.Type == flow.Unknown {
		v.Cell.Type = t
	}
	return v.Cell
}

// behind is the object to which a shared location points, whichever that is.
func (m *Machine) behind(home *Cell, t *flow.Type) *Cell {
	c := m.pointees[home]
	if c == nil {
		c = m.outsideObject(t, nil)
		c.heldBy(home)
		c.Shared = home.Shared || !m.Entry.Detached
		m.pointees[home] = c
	}
	return c
}

// heldBy says of an unknown object that whoever reaches home reaches it, and that nobody else is known to.
func (o *object) heldBy(home *Cell) {
	o.holder, o.owner, o.loop, o.supposed = home, home.owner, home.loop, home.supposed
}

// Peek is c's value, with no event.
func (m *Machine) Peek(c *Cell) *Value {
	if c.Outside && c.Type.Kind == flow.Struct && c.Value == nil {
		whole := m.inherited(c)
		if whole.Op == trace.OpHandle || whole == MissError {
			return whole
		}
		return m.NewValue(Value{Op: trace.OpStruct, Type: c.Type, Cell: c, Args: []*Value{whole}})
	}
	if c.Value == nil && c.Outside {
		c.Value = m.inherited(c)
	} else if c.Value == nil {
		c.Value = m.ZeroOf(c.Type)
	}
	base := m.Narrow(c.Value)
	if len(c.Fields) == 0 || c.Fields[0].Name == Pointee {
		return base
	}
	if base.Op == trace.OpStruct && base.Cell == nil {
		base = base.Args[0]
	}
	members, names := append(make([]*Value, 0, 32), base), make([]string, len(c.Fields))
	for i, field := range c.Fields {
		members, names[i] = append(members, m.Peek(field)), field.Name
	}
	return m.Compose(trace.OpStruct, c.Type, members...).withNames(names)
}

// Assign sets c's value on the current path, with no event.
func (m *Machine) Assign(c *Cell, v *Value) {
	if v = m.Narrow(v); v.Op == trace.OpStruct && v.Type.Kind == flow.Array {
		for i, index := range v.Names() {
			m.Assign(m.Item(c, m.NewValue(Value{Op: trace.OpConst, Type: NumberType, Text: index}), v.Type.Elem), v.Args[i+1])
		}
		return
	}
	if v.Op == trace.OpStruct {
		for i, name := range v.Names() {
			t := flow.Unknown
			if v.Args[i+1].Op == trace.OpStruct {
				t = v.Args[i+1].Type
			}
			m.FieldCell(c, name, t)
		}
	}
	for _, field := range c.Fields {
		m.Assign(field, m.FieldOf(v, field.Name, field.Type))
	}
	c.lastRead, c.assigned = nil, true
	if !m.Loop.Serves() {
		c.setBy = m.Entry
	}
	if m.Guard == c.born && !c.Outside {
		c.Value = v
		return
	}
	old := c.Value
	if old == nil && c.Outside {
		old = m.inherited(c)
	} else if old == nil {
		old = m.ZeroOf(c.Type)
	} else if old.Op == trace.OpChoice && old.Cond == m.Guard {
		old = old.Args[1]
	}
	c.Value = m.Choice(m.Guard, v, old)
}

// FieldOf is a field of a struct value.
func (m *Machine) FieldOf(v *Value, name string, t *flow.Type) *Value {
	switch v.Op {
	case trace.OpZero, trace.OpConst, trace.OpClosure:
		return m.ZeroOf(t)
	case trace.OpError:
		return m.Unknown(t)
	case trace.OpHandle:
		return m.host.Field(v, name, t)
	case trace.OpStruct:
		if i := slices.Index(v.Names(), name); i >= 0 {
			return v.Args[i+1]
		}
		if v.Cell != nil {
			return m.load(m.FieldCell(v.Cell, name, t))
		}
		return m.FieldOf(v.Args[0], name, t)
	}
	return m.derive(v, name, func() *Value { return m.newField(v, name, t) })
}

func (m *Machine) newField(v *Value, name string, t *flow.Type) *Value {
	switch v.Op {
	case trace.OpChoice:
		return m.Choice(v.Cond, m.FieldOf(v.Args[0], name, t), m.FieldOf(v.Args[1], name, t))
	case trace.OpRow:
		return m.host.Field(v, name, t)
	}
	field := m.Compose(trace.OpField, t, v)
	if field.Text = name; v.Home != nil && v.Type.Kind == flow.Struct {
		field.Home = m.FieldCell(v.Home, name, t)
		field.Hint = hintOf(m.Peek(field.Home))
	}
	return field
}

// hintOf is v if it says anything.
func hintOf(v *Value) *Value {
	if v == nil || v.Op == trace.OpUnknown && v.Hint == nil && v.Cell == nil {
		return nil
	}
	return v
}

// Reached lists the origins of v and of what it points to.
func (m *Machine) Reached(v *Value, depth int) []trace.Origin {
	v = m.Narrow(m.Narrow(v).Unboxed())
	if v.Op == trace.OpChoice && depth > 0 && v.Type.Kind != flow.String && v.Type.Kind != flow.Number {
		return MergeOrigins(MergeOrigins(v.Origins, m.Reached(v.Args[0], depth-1)), m.Reached(v.Args[1], depth-1))
	}
	if v.Op != trace.OpAddr || depth == 0 || v.Cell.Outside {
		return v.Origins
	}
	c := v.Cell
	var origins []trace.Origin
	if c.Value != nil || len(c.Fields) > 0 {
		origins = m.originsIn(c)
	}
	if c.Length != nil && c.Type.Elem.Kind == flow.Pointer { // its items lie deeper than is looked
		origins = MergeOrigins(origins, c.Length.Origins)
	}
	for _, item := range c.Items[:min(len(c.Items), maxOrigins)] {
		origins = MergeOrigins(origins, m.Reached(m.Peek(item), depth-1))
		if c.Type.Kind == flow.Map { // a set holds nothing but its keys
			origins = MergeOrigins(origins, item.Key.Origins)
		}
	}
	return origins
}

// originsIn is Peek(c).Origins for a cell of this trace's own, without building its value.
func (m *Machine) originsIn(c *Cell) (origins []trace.Origin) {
	base := m.Narrow(c.Value)
	isStruct := len(c.Fields) > 0 && c.Fields[0].Name != Pointee
	if base != nil && isStruct && base.Op == trace.OpStruct && base.Cell == nil {
		base = base.Args[0]
	}
	if base != nil {
		origins = base.Origins
	}
	for i := 0; isStruct && i < len(c.Fields) && len(origins) < maxOrigins; i++ {
		origins = MergeOrigins(origins, m.originsIn(c.Fields[i]))
	}
	return origins
}
