// The settings are decoded into a pointer that is already shared.

package decode

import (
	"encoding/json"
	"sync/atomic"
)

type Settings struct{ Limit int }

var settings atomic.Pointer[Settings]

func Get(raw []byte) (*Settings, error) {
	if s := settings.Load(); s != nil {
		return s, nil
	}
	s := new(Settings)
	settings.Store(s) // want "half-built"
	if err := json.Unmarshal(raw, s); err != nil {
		return nil, err
	}
	return s, nil
}
