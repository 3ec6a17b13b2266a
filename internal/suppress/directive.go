package suppress

import (
	"slices"
	"strings"
)

const linterName = "racevet"

// directive is what one comment asks for.
type directive struct {
	rules  []string
	nolint bool
}

// parse reads a comment, slashes included. A directive may follow other text after a further "//".
func parse(comment string) (directive, bool) {
	if !strings.HasPrefix(comment, "//") {
		return directive{}, false
	}
	if silencesRacevet(strings.TrimLeft(comment, "/ ")) {
		return directive{nolint: true}, true
	}
	// Text indented by a tab is an example in a doc comment.
	if strings.HasPrefix(comment, "//\t") {
		return directive{}, false
	}
	for part := range strings.SplitSeq(comment, "//") {
		if rules, ok := ignoredRules(part); ok {
			return directive{rules: rules}, true
		}
		if part != "" && !strings.HasPrefix(strings.TrimSpace(part), "nolint") && !strings.HasPrefix(part, "lint:") {
			break // prose that only mentions the directive
		}
	}
	return directive{}, false
}

// ignoredRules reads "racevet:ignore RULE[,RULE] reason". Spaces may surround the commas.
func ignoredRules(text string) ([]string, bool) {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(text, ",", " , ")))
	if len(words) == 0 || words[0] != linterName+":ignore" {
		return nil, false
	}
	var rules []string
	wantRule := true
	for _, word := range words[1:] {
		switch {
		case word == ",":
			wantRule = true
		case wantRule:
			rules, wantRule = append(rules, strings.TrimRight(word, ":")), false
		default:
			return rules, true
		}
	}
	return rules, true
}

// silencesRacevet reads a nolint comment as golangci-lint does: without a list, it covers every linter.
func silencesRacevet(text string) bool {
	if text == "nolint" || strings.HasPrefix(text, "nolint ") || strings.HasPrefix(text, "nolint:all") {
		return true
	}
	list, ok := strings.CutPrefix(text, "nolint:")
	if !ok {
		return false
	}
	list, _, _ = strings.Cut(list, "//")
	return slices.ContainsFunc(strings.Split(list, ","), func(name string) bool {
		name = strings.ToLower(strings.TrimSpace(name))
		return name == linterName || name == "all"
	})
}
