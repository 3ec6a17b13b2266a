package config

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// longestWord bounds the work spent on text that is no typo of anything.
const longestWord = 256

var dropSeparators = strings.NewReplacer(" ", "", "-", "", "_", "")

// Nearest returns the candidate that is most like word, for "did you mean" messages.
func Nearest(word string, candidates []string) string {
	best, _ := nearest(word, candidates)
	return best
}

func nearest[T ~string](word string, candidates []T) (best T, exact bool) {
	word = fold(word[:min(len(word), longestWord)])
	least := -1
	for _, candidate := range candidates {
		folded := fold(string(candidate))
		distance := levenshtein.ComputeDistance(word, folded)
		if word != "" && (strings.HasPrefix(word, folded) || strings.HasPrefix(folded, word)) {
			distance = min(distance, 1)
		}
		if least < 0 || distance < least {
			best, least = candidate, distance
		}
	}
	return best, least == 0
}

func fold(word string) string { return dropSeparators.Replace(strings.ToLower(word)) }
