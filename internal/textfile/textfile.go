// Package textfile turns the bytes of a file that people edit into text.
package textfile

import (
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader decodes UTF-8 or, after a byte order mark, UTF-16. Bad bytes become U+FFFD.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// UnixLines ends every line with LF.
func UnixLines(text string) string { return lineEnds.Replace(text) }

// Read returns all the text, with LF line ends.
func Read(r io.Reader) (string, error) {
	text, err := io.ReadAll(NewReader(r))
	return UnixLines(string(text)), err
}
