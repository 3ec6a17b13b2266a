// They are decoded aside.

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
	if err := json.Unmarshal(raw, s); err != nil {
		return nil, err
	}
	settings.Store(s)
	return s, nil
}
