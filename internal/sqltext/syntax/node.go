// Package syntax cuts SQL in PostgreSQL, MySQL or SQLite spelling into statements of nested tokens.
// Comments, casts, collations and quoting are gone from the result.
package syntax

import (
	"slices"
	"strings"
)

// HoleText stands in SQL text for a part that is not known until run time.
const HoleText = "__hole__"

// Kind is the kind of a Node.
type Kind uint8

// The kinds.
const (
	None Kind = iota
	Word      // a keyword or a bare name
	Name      // a quoted or qualified name, so never a keyword
	String
	Number
	Param
	Symbol
	Group // parentheses or brackets
	Hole
)

// Node is a token, or a Group of them.
type Node struct {
	Kind Kind
	// Quote is the character that opened a quoted Name.
	Quote byte
	// NoCase says that a collation which ignores letter case followed.
	NoCase bool
	// Text is in lower case, except that of a String or of a named Param. That of a Hole is the name that holds it.
	Text string
	// Spelled is a Word or a Name in its own letter case.
	Spelled string
	// Qualifier is the name before the last dot of a Name.
	Qualifier string
	// Index counts a Param from 0; it is -1 for a named one.
	Index int
	Kids  List
}

// Is reports whether the node is one of these keywords or symbols.
func (n Node) Is(texts ...string) bool {
	return (n.Kind == Word || n.Kind == Symbol) && slices.Contains(texts, n.Text)
}

// IsName reports whether the node could name a table, a column or a function.
func (n Node) IsName() bool { return n.Kind == Word || n.Kind == Name }

// List is a run of nodes at one depth.
type List []Node

// At returns the node at i, or the zero Node outside the list.
func (l List) At(i int) Node {
	if i < 0 || i >= len(l) {
		return Node{}
	}
	return l[i]
}

// From returns the nodes from i on.
func (l List) From(i int) List { return l[min(i, len(l)):] }

// Starts reports whether the list starts with the phrase: keywords with one space between them.
func (l List) Starts(phrase string) bool { return l.Take(phrase) }

// Take removes the first of the phrases that the list starts with, and reports whether there was one.
func (l *List) Take(phrases ...string) bool {
	for _, phrase := range phrases {
		for i := 0; ; i++ {
			word, rest, more := strings.Cut(phrase, " ")
			if !l.At(i).Is(word) {
				break
			}
			if !more {
				*l = (*l)[i+1:]
				return true
			}
			phrase = rest
		}
	}
	return false
}

// Skip removes any number of the phrases from the start of the list.
func (l *List) Skip(phrases ...string) {
	for taken := true; taken; {
		taken = l.Take(phrases...)
	}
}

// Next removes and returns the first node.
func (l *List) Next() Node {
	n := l.At(0)
	*l = l.From(1)
	return n
}

// Cut splits the list around the first occurrence of the phrase.
func (l List) Cut(phrase string) (before, after List, found bool) {
	for i := range l {
		if after = l[i:]; after.Take(phrase) {
			return l[:i], after, true
		}
	}
	return l, nil, false
}

// After returns what follows the phrase, or nil.
func (l List) After(phrase string) List {
	_, after, _ := l.Cut(phrase)
	return after
}

// Has reports whether one of the phrases occurs at this depth.
func (l List) Has(phrases ...string) bool {
	for ; len(l) > 0; l = l[1:] {
		if l.Take(phrases...) {
			return true
		}
	}
	return false
}

// HasKind reports whether a node of this kind occurs at this depth.
func (l List) HasKind(kind Kind) bool {
	return slices.ContainsFunc(l, func(n Node) bool { return n.Kind == kind })
}

// Split cuts the list at each separator, and leaves out empty parts.
func (l List) Split(separator string) []List {
	var parts []List
	for len(l) > 0 {
		var part List
		if part, l, _ = l.Cut(separator); len(part) > 0 {
			parts = append(parts, part)
		}
	}
	return parts
}

// Unwrap removes the parentheses around a whole list.
func (l List) Unwrap() List {
	for len(l) == 1 && l[0].Kind == Group {
		l = l[0].Kids
	}
	return l
}

// Call returns the name and arguments of the function call at i, or an empty name.
func (l List) Call(i int) (name string, args List) {
	if l.At(i).IsName() && l.At(i+1).Kind == Group {
		return l[i].Text, l[i+1].Kids
	}
	return "", nil
}

// Walk visits each position at every depth, in source order.
func (l List) Walk(visit func(in List, i int)) {
	for i := range l {
		visit(l, i)
		l[i].Kids.Walk(visit)
	}
}
