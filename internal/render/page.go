package render

import (
	"go/doc"
	"go/doc/comment"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Summary returns the first sentence of a rule's documentation.
func Summary(rule *analysis.Analyzer) string {
	return new(doc.Package).Synopsis(rule.Name + " " + rule.Doc)
}

// Page returns a rule's documentation for a terminal.
func Page(rule *analysis.Analyzer) string {
	return string((&comment.Printer{TextCodePrefix: "    "}).Text(parseDoc(rule)))
}

// MarkdownPage returns a rule's documentation as Markdown, with its examples fenced as Go.
func MarkdownPage(rule *analysis.Analyzer) string {
	printer := comment.Printer{HeadingLevel: 2, HeadingID: func(*comment.Heading) string { return "" }}
	blocks := []string{"# " + rule.Name + "\n"}
	for _, block := range parseDoc(rule).Content {
		if code, ok := block.(*comment.Code); ok {
			blocks = append(blocks, "```go\n"+code.Text+"```\n")
		} else {
			blocks = append(blocks, string(printer.Markdown(&comment.Doc{Content: []comment.Block{block}})))
		}
	}
	return strings.Join(blocks, "\n")
}

func parseDoc(rule *analysis.Analyzer) *comment.Doc {
	return new(comment.Parser).Parse(rule.Name + " " + rule.Doc)
}
