package sqltext

import (
	"slices"
	"strconv"
	"strings"

	"github.com/racevet/racevet/internal/sqltext/syntax"
)

func words(text string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(text) {
		set[word] = true
	}
	return set
}

var (
	// keywords join or introduce values. Words that are common column names (key, date, user) are not here.
	keywords = words(`and or xor not is in like ilike glob regexp rlike similar to escape between symmetric
		case when then else as on using from where select distinct all any some exists array interval by
		asc desc nulls order group having limit join left right inner outer cross full natural
		for over partition binary div isnull notnull overlaps against both leading trailing`)
	// constants are the words that end a value and name no column.
	constants = words(`null true false default end current_timestamp current_date current_time
		current_user localtime localtimestamp`)
)

func isColumnName(n syntax.Node) bool {
	return n.Kind == syntax.Name || n.Kind == syntax.Word && !keywords[n.Text] && !constants[n.Text]
}

// isOperand reports whether a value can start or end with the node.
func isOperand(n syntax.Node) bool {
	return n.Kind != syntax.None && n.Kind != syntax.Symbol && (n.Kind != syntax.Word || !keywords[n.Text])
}

// danglingHole reports whether a Hole is the whole list or stands beside a value with no operator between.
func danglingHole(list syntax.List) bool {
	for i, n := range list {
		if n.Kind == syntax.Hole && (len(list) == 1 || isOperand(list.At(i-1)) || isOperand(list.At(i+1))) {
			return true
		}
	}
	return false
}

// trimHoles removes the dangling Holes at both ends.
func trimHoles(list syntax.List) syntax.List {
	for len(list) > 1 && list[len(list)-1].Kind == syntax.Hole && isOperand(list[len(list)-2]) {
		list = list[:len(list)-1]
	}
	for len(list) > 1 && list[0].Kind == syntax.Hole && isOperand(list[1]) {
		list = list[1:]
	}
	return list
}

// ReadExpr reads a value from its nodes.
func ReadExpr(list syntax.List) Expr {
	var e Expr
	e.collect(syntax.List{{Kind: syntax.Group, Kids: list}}, map[string]bool{})
	e.Now = len(e.Columns) == 0 && !e.Nested && readsClock(list)
	list = list.Unwrap()
	switch n := list.At(0); {
	case len(list) == 2 && n.Is("-") && list[1].Kind == syntax.Number:
		e.Literal, e.IsLiteral = "-"+list[1].Text, true
	case len(list) == 3 && n.Kind == syntax.Param && list[1].Is("+", "-") && list[2].Kind == syntax.Number:
		e.Offset, _ = strconv.Atoi(list[1].Text + list[2].Text) // A fraction is no offset.
	case len(list) != 1:
	case n.Kind == syntax.Param:
		e.IsParam = true
	case n.Kind == syntax.Number, n.Is("true", "false", "null"), n.Kind == syntax.String && !strings.Contains(n.Text, Hole):
		e.Literal, e.IsLiteral, e.IsString = n.Text, true, n.Kind == syntax.String
	}
	return e
}

func (e *Expr) collect(list syntax.List, seen map[string]bool) {
	for i, n := range list {
		switch {
		case isQuery(n):
			e.Nested = true
			n.Kids.Walk(func(in syntax.List, i int) { e.addParam(in[i]) })
		case list.At(i - 1).Is("extract"):
			e.collect(n.Kids.After("from"), seen)
		case n.Kind == syntax.Group:
			e.collect(n.Kids, seen)
		case namesColumn(list, i) && !seen[n.Text]:
			seen[n.Text] = true
			e.Columns = append(e.Columns, n.Text)
		default:
			e.addParam(n)
		}
	}
}

func (e *Expr) addParam(n syntax.Node) {
	if n.Kind == syntax.Param {
		e.Params = append(e.Params, Param{Index: n.Index, Name: n.Text})
	}
}

// namesColumn tells a column from a function, a named argument, the type of a literal and the unit of an interval.
func namesColumn(list syntax.List, i int) bool {
	before, next := list.At(i-1), list.At(i+1)
	if next.Kind == syntax.Group || next.Kind == syntax.String || next.Is("=>") {
		return false
	}
	return isColumnName(list[i]) && (before.Kind == syntax.Hole || !isOperand(before))
}

var (
	clockWords = words("current_timestamp current_date current_time localtime localtimestamp")
	// clocks tell the time whatever their argument, which is a precision.
	clocks = words(`now sysdate getdate curdate curtime utc_timestamp utc_date utc_time
		clock_timestamp statement_timestamp transaction_timestamp`)
	// converters tell the time when they are given none, or 'now'.
	converters = words("unix_timestamp unixepoch datetime date time julianday strftime")
)

func readsClock(list syntax.List) bool {
	found := false
	list.Walk(func(in syntax.List, i int) {
		name, args := in.Call(i)
		if converters[name] && (len(args) == 0 || slices.ContainsFunc(args, saysNow)) {
			found = true
		}
		found = found || clocks[name] || (in[i].Kind == syntax.Word && clockWords[in[i].Text])
	})
	return found
}

func saysNow(n syntax.Node) bool { return strings.EqualFold(n.Text, "now") }
