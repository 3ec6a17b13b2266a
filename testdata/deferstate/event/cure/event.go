// It is published after the work.

package event

import (
	"os"

	"github.com/nats-io/nats.go"
)

func Export(nc *nats.Conn, path string, data []byte) error {
	if err := os.WriteFile(path, data, 0o600); err != nil {
		return err
	}
	return nc.Publish("export.completed", []byte(path))
}
