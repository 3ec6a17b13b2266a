// The flag's name says nothing, but it makes later callers skip the read and get no error.
package anyflag

import "os"

type Terms struct {
	have bool
	text []byte
}

func (t *Terms) fetch() error {
	if t.have {
		return nil
	}
	defer func() { t.have = true }() // want "deferstate"
	text, err := os.ReadFile("terms.txt")
	if err != nil {
		return err
	}
	t.text = text
	return nil
}

func (t *Terms) Text() ([]byte, error) {
	err := t.fetch()
	return t.text, err
}
