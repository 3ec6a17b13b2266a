package sqltext

import "strings"

// Quote writes a name in standard SQL.
func Quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

// QuoteList writes names in parentheses.
func QuoteList(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = Quote(name)
	}
	return "(" + strings.Join(quoted, ", ") + ")"
}

// QuoteString writes a string in standard SQL.
func QuoteString(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
