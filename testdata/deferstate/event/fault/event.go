// The completion event is published on failure too.

package event

import (
	"os"

	"github.com/nats-io/nats.go"
)

func Export(nc *nats.Conn, path string, data []byte) error {
	defer nc.Publish("export.completed", []byte(path)) // want "deferstate"
	if err := os.WriteFile(path, data, 0o600); err != nil {
		return err
	}
	return nil
}
