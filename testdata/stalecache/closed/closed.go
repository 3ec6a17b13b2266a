// Close drops the input, after which nobody asks.

package closed

import "strings"

type Sheet struct {
	rows []string
	text string
}

func (s *Sheet) Text() string {
	if s.text == "" {
		s.text = strings.Join(s.rows, ",")
	}
	return s.text
}

func (s *Sheet) Close() { s.rows = nil }
