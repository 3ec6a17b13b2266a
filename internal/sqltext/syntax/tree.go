package syntax

import (
	"fmt"
	"iter"
	"strings"
)

// MaxDepth is the deepest nesting of parentheses that is read.
const MaxDepth = 100

// ErrTooDeep reports a statement past MaxDepth.
var ErrTooDeep = fmt.Errorf("SQL is nested deeper than the limit of %d", MaxDepth)

// Statements yields each statement of the text, or ErrTooDeep in its place.
// Positional placeholders count on across statements.
func Statements(text string) iter.Seq2[List, error] {
	return func(yield func(List, error) bool) {
		s := &scanner{rest: text}
		for s.rest != "" {
			list, err := s.statement()
			if list.Starts("copy") && list.Has("from stdin") {
				_, s.rest, _ = strings.Cut(s.rest, "\n\\.")
			}
			if (len(list) > 0 || err != nil) && !yield(list, err) {
				return
			}
		}
	}
}

// Fragment returns the nodes of a piece of one statement.
func Fragment(text string) (List, error) {
	return (&scanner{rest: text}).statement()
}

// statement reads up to a semicolon. Parentheses left open are closed there.
func (s *scanner) statement() (List, error) {
	open := []List{nil}
	closeGroup := func() {
		last := len(open) - 1
		open[last-1] = append(open[last-1], Node{Kind: Group, Kids: simplify(open[last])})
		open = open[:last]
	}
	var err error
	for n := s.next(); n.Kind != None && !n.Is(";"); n = s.next() {
		switch last := len(open) - 1; {
		case err != nil:
		case last == 0 && len(open[0]) == 0 && n.Is("delimiter"):
			s.delimiter = strings.TrimSpace(s.line())
		case n.Is("(", "[") && last == MaxDepth:
			err = ErrTooDeep
		case n.Is("(", "["):
			open = append(open, nil)
		case !n.Is(")", "]"):
			open[last] = append(open[last], n)
		case last > 0:
			closeGroup()
		}
	}
	if err != nil {
		return nil, err
	}
	for len(open) > 1 {
		closeGroup()
	}
	return simplify(open[0]), nil
}

// simplify joins qualified names and drops casts and collations, in place.
func simplify(in List) List {
	out := in[:0]
	for len(in) > 0 {
		switch n := in.Next(); {
		case n.Is("::"):
			skipType(&in)
		case n.Is("collate"):
			in.Skip("=")
			if name := qualified(in.Next(), &in).Text; len(out) > 0 {
				out[len(out)-1].NoCase = name == "nocase" || strings.HasSuffix(name, "_ci")
			}
		case n.Is("cast") && in.At(0).Kind == Group:
			value, _, _ := in.Next().Kids.Cut("as")
			out = append(out, Node{Kind: Group, Kids: value})
		default:
			out = append(out, sqlcMacro(qualified(n, &in), &in))
		}
	}
	return out
}

func qualified(n Node, in *List) Node {
	for n.Kind != Symbol && in.At(0).Is(".") && len(*in) > 1 {
		qualifier := n.Text
		in.Next()
		if n = in.Next(); n.IsName() {
			n.Kind, n.Qualifier = Name, qualifier
		}
	}
	return n
}

func sqlcMacro(n Node, in *List) Node {
	if n.Qualifier != "sqlc" || in.At(0).Kind != Group {
		return n
	}
	arg := in.Next().Kids.At(0)
	if n.Text == "embed" {
		return Node{Kind: Symbol, Text: "*"}
	}
	return Node{Kind: Param, Index: -1, Text: arg.Text}
}

func skipType(in *List) {
	qualified(in.Next(), in)
	for {
		in.Skip("varying", "precision", "with time zone", "without time zone")
		if in.At(0).Kind != Group {
			return
		}
		in.Next()
	}
}
