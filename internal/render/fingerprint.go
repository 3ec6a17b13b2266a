package render

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/racevet/racevet/internal/baseline"
)

// fingerprinter gives SARIF results the identities by which a service follows them from one run to the next.
type fingerprinter struct {
	report      *Report
	occurrences map[baseline.Key]int
	hashes      map[string][]string // by file
}

func newFingerprinter(r *Report) *fingerprinter {
	return &fingerprinter{report: r, occurrences: map[baseline.Key]int{}, hashes: map[string][]string{}}
}

// of is called for each entry, in order. GitHub reads primaryLocationLineHash alone; racevet/v1 also survives edits.
func (f *fingerprinter) of(e entry) map[string]string {
	fingerprints := map[string]string{}
	path := f.report.File(e.pos)
	if f.hashes[path] == nil {
		f.hashes[path] = lineHashes(strings.Join(f.report.sourceLines(e.pos), "\n"))
	}
	if line := max(e.pos.Line, 1); line <= len(f.hashes[path]) {
		fingerprints["primaryLocationLineHash"] = f.hashes[path][line-1]
	}
	if e.finding != nil {
		key := baseline.KeyOf(*e.finding).Format1() // Another key would reopen the alerts that were dismissed.
		f.occurrences[key]++
		digest := sha256.Sum256([]byte(key.String()))
		fingerprints["racevet/v1"] = fmt.Sprintf("%x:%d", digest[:16], f.occurrences[key])
	}
	return fingerprints
}

var withoutBlanks = strings.NewReplacer("\r\n", "\n", "\r", "\n", " ", "", "\t", "")

// lineHashes returns GitHub's fingerprint of each line: a polynomial over the next hundred UTF-16 units that are not
// blanks, and how often that value has occurred. Any other value would draw a warning from the upload-sarif action,
// which computes this one, and would reopen the alerts that were dismissed under it.
func lineHashes(source string) []string {
	const window, base, endOfFile = 100, 37, 0xffff
	units := append(utf16.Encode([]rune(withoutBlanks.Replace(source))), endOfFile)
	padded := append(units, make([]uint16, window)...)
	var hashes []string
	seen := map[uint64]int{}
	for i := range units {
		if i > 0 && units[i-1] != '\n' {
			continue
		}
		var hash uint64
		for _, unit := range padded[i : i+window] {
			hash = hash*base + uint64(unit)
		}
		seen[hash]++
		hashes = append(hashes, fmt.Sprintf("%x:%d", hash, seen[hash]))
	}
	return hashes
}
