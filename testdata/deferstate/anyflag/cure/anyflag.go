// The flag is set once the read has succeeded.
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
	text, err := os.ReadFile("terms.txt")
	if err != nil {
		return err
	}
	t.text = text
	t.have = true
	return nil
}

func (t *Terms) Text() ([]byte, error) {
	err := t.fetch()
	return t.text, err
}
