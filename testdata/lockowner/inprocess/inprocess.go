// The key is in a cache of this process, and is no distributed lock.

package inprocess

import (
	"os"
	"time"

	gocache "github.com/patrickmn/go-cache"
)

var running = gocache.New(time.Minute, time.Minute)

func Export(name string) error {
	if err := running.Add(name, true, time.Minute); err != nil {
		return err
	}
	defer running.Delete(name)
	return os.WriteFile(name, nil, 0o600)
}
