// The address is parsed into a part of the letter, and stays when the raw text changes.
package inplace

import "strings"

type Address struct{ town string }

type Letter struct {
	raw     string
	parsed  bool
	address Address
}

func (l *Letter) Address() *Address {
	if !l.parsed {
		l.parsed = true
		l.address.town = strings.ToLower(l.raw)
	}
	return &l.address
}

func (l *Letter) SetRaw(raw string) {
	l.raw = raw // want "stale value"
}
