// Command demosvg draws the coloured terminal output on its standard input as an SVG picture.
package main

import (
	"fmt"
	"html"
	"io"
	"log"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"
)

const (
	margin     = 16
	lineHeight = 18
	cellWidth  = 7.9
)

var (
	painted = regexp.MustCompile("\x1b\\[([0-9;]+)m(.*?)\x1b\\[0m")
	styles  = map[string]string{
		"1": `font-weight="bold"`, "2": `fill="#8b949e"`, "31": `fill="#ff7b72"`, "32": `fill="#7ee787"`,
		"33": `fill="#e3b341"`, "35": `fill="#d2a8ff"`, "36": `fill="#79c0ff"`,
	}
)

func main() {
	input, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := io.WriteString(os.Stdout, picture(strings.Split(strings.TrimRight(string(input), "\n"), "\n"))); err != nil {
		log.Fatal(err)
	}
}

func picture(lines []string) string {
	var text strings.Builder
	columns := 0
	for i, line := range lines {
		columns = max(columns, utf8.RuneCountInString(painted.ReplaceAllString(line, "$2")))
		fmt.Fprintf(&text, `<text x="%d" y="%d" xml:space="preserve">%s</text>`+"\n",
			margin, margin+(i+1)*lineHeight-4, painted.ReplaceAllStringFunc(html.EscapeString(line), span))
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%d" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="13" fill="#e6edf3">
<rect width="100%%" height="100%%" rx="8" fill="#0d1117"/>
%s</svg>
`, 2*margin+cellWidth*float64(columns), 2*margin+len(lines)*lineHeight, text.String())
}

func span(sequence string) string {
	parts := painted.FindStringSubmatch(sequence)
	var attributes []string
	for code := range strings.SplitSeq(parts[1], ";") {
		attributes = append(attributes, styles[code])
	}
	return "<tspan " + strings.Join(attributes, " ") + ">" + parts[2] + "</tspan>"
}
