// What the function stores, it stores before anything can fail, so the flag is true to it.

package storedfirst

import "os"

type Visit struct {
	name  string
	noted bool
}

func (v *Visit) Note(name string) error {
	defer func() { v.noted = true }()
	v.name = name
	return os.WriteFile(name, nil, 0o600)
}

func (v *Visit) Name() (string, bool) { return v.name, v.noted }
