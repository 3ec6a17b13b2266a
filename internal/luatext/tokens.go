package luatext

import (
	"regexp"
	"strings"
)

// A token is a piece of Lua. A string keeps one leading quote, to tell it from a name, and loses the rest.
type token string

// tokens is a run of tokens, such as an expression.
type tokens []token

var (
	longBracket = regexp.MustCompile(`^(?:--)?\[(=*)\[`)
	shortToken  = regexp.MustCompile(`^(?:--.*|"(?:[^"\\]|\\(?s:.))*"?|'(?:[^'\\]|\\(?s:.))*'?|\w+(?:\.\w+)*|[=~<>]=|\.\.\.?|(?s:.))`)
)

func scan(source string) tokens {
	var list tokens
	for {
		if source = strings.TrimLeft(source, " \t\r\n\uFEFF"); source == "" {
			return list
		}
		var text string
		if open := longBracket.FindStringSubmatch(source); open != nil {
			text, source, _ = strings.Cut(source[len(open[0]):], "]"+open[1]+"]")
			if open[0][0] == '[' {
				list = append(list, token(`"`+text))
			}
			continue
		}
		text = shortToken.FindString(source)
		source = source[len(text):]
		if text[0] == '"' || text[0] == '\'' {
			text = `"` + strings.TrimSuffix(text[1:], text[:1])
		}
		if !strings.HasPrefix(text, "--") {
			list = append(list, token(text))
		}
	}
}

func (t token) literal() (string, bool) { return strings.CutPrefix(string(t), `"`) }

func (t token) opens() bool  { return t == "(" || t == "[" || t == "{" }
func (t token) closes() bool { return t == ")" || t == "]" || t == "}" }

// isOperand reports whether the token is a name, a number or a string.
func (t token) isOperand() bool {
	switch t {
	case "", "and", "or", "not", "if", "then", "elseif", "else", "end", "do", "while", "for", "in",
		"repeat", "until", "local", "return", "function", "break":
		return false
	}
	c := t[0]
	return c == '"' || c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func (l tokens) at(i int) token {
	if i < 0 || i >= len(l) {
		return ""
	}
	return l[i]
}

// depth returns the deepest nesting of brackets.
func (l tokens) depth() int {
	depth, deepest := 0, 0
	for _, t := range l {
		if t.opens() {
			depth++
		} else if t.closes() && depth > 0 {
			depth--
		}
		deepest = max(deepest, depth)
	}
	return deepest
}

// skip returns the position after the token at i, or after its closing bracket.
func (l tokens) skip(i int) int {
	for depth := 0; i < len(l); {
		if l[i].opens() {
			depth++
		} else if l[i].closes() {
			depth--
		}
		if i++; depth <= 0 {
			break
		}
	}
	return i
}

// inside returns what the bracket at i holds.
func (l tokens) inside(i int) tokens { return l[i+1 : max(l.skip(i)-1, i+1)] }

// split cuts at each separator outside brackets.
func (l tokens) split(separator token) []tokens {
	var parts []tokens
	start := 0
	for i := 0; i < len(l); i = l.skip(i) {
		if l[i] == separator {
			parts, start = append(parts, l[start:i]), i+1
		}
	}
	return append(parts, l[start:])
}

// expression returns the expressions, with their commas, that the list starts with.
func (l tokens) expression() tokens {
	complete := false
	for i := 0; i < len(l); i = l.skip(i) {
		switch t := l[i]; {
		case t.opens():
			complete = true
		case t.isOperand() && !complete:
			complete = true
		case t == "and", t == "or", t == "not", t != "=" && strings.Contains("+ - * / % ^ # , : .. == ~= <= >=", string(t)):
			complete = false
		default:
			return l[:i]
		}
	}
	return l
}
