// The setter has it parsed again.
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
	l.raw, l.parsed = raw, false
}
