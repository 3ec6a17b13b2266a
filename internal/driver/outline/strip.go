// Package outline cuts a dependency's source down to the declarations that its importers can see,
// so that the rest is neither parsed nor type-checked.
package outline

import "bytes"

// Strip empties function bodies and composite literals, and drops comments. No declaration's type depends on
// them, except that of a [...]T literal, which stays. It overwrites source, and keeps no positions.
func Strip(source []byte) []byte {
	out := source[:0] // It never overtakes the reader.
	// inType is set from the keyword struct or interface to its brace, and counted from [...] to the line's end.
	inType, counted := false, false
	for i := 0; i < len(source); {
		next := i + 1
		switch c := source[i]; {
		case isWordByte(c):
			for next < len(source) && isWordByte(source[next]) {
				next++
			}
			word := source[i:next]
			inType = string(word) == "struct" || string(word) == "interface"
		case c == '"' || c == '\'' || c == '`':
			next = literalEnd(source, i)
		case c == '/':
			if next = commentEnd(source, i); next > i+1 {
				out = append(out, blankFor(source[i:next]))
				i = next
				continue
			}
		case c == '.':
			counted = counted || bytes.HasPrefix(source[i:], []byte("...")) && bytes.HasPrefix(bytes.TrimLeft(source[i+3:], " \t"), []byte("]"))
		case c == '\n':
			counted = false
		case c == '{':
			next = blockEnd(source, i)
			keep := inType || counted || next-i < len("{}")
			inType = false
			if !keep {
				out = append(out, '{', '}')
				i = next
				continue
			}
		}
		out = append(out, source[i:next]...)
		i = next
	}
	return out
}

func isWordByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c >= 0x80
}

// blankFor returns the white space that a comment counts as.
func blankFor(comment []byte) byte {
	if bytes.IndexByte(comment, '\n') >= 0 {
		return '\n'
	}
	return ' '
}

// literalEnd returns the offset after the string or rune literal at start.
func literalEnd(source []byte, start int) int {
	quote := source[start]
	for i := start + 1; i < len(source); i++ {
		switch {
		case source[i] == quote:
			return i + 1
		case source[i] == '\\' && quote != '`':
			i++
		}
	}
	return len(source)
}

// commentEnd returns the offset after the comment at start, or after the slash if it opens none.
func commentEnd(source []byte, start int) int {
	rest := source[start+1:]
	switch {
	case len(rest) > 0 && rest[0] == '/':
		if n := bytes.IndexByte(rest, '\n'); n >= 0 {
			return start + 1 + n
		}
	case len(rest) > 0 && rest[0] == '*':
		if n := bytes.Index(rest[1:], []byte("*/")); n >= 0 {
			return start + n + len("/**/")
		}
	default:
		return start + 1
	}
	return len(source)
}

// blockEnd returns the offset after the brace that closes the one at start.
func blockEnd(source []byte, start int) int {
	depth := 0
	for i := start; i < len(source); i++ {
		switch source[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		case '"', '\'', '`':
			i = literalEnd(source, i) - 1
		case '/':
			i = commentEnd(source, i) - 1
		}
	}
	return len(source)
}
