// The function stores no result, so the time only says when it was last tried.

package lastattempt

import (
	"os"
	"time"
)

type Probe struct{ tried time.Time }

func (p *Probe) Run() error {
	defer func() { p.tried = time.Now() }()
	_, err := os.ReadFile("health")
	return err
}

func (p *Probe) IsBusy() bool { return time.Since(p.tried) < time.Minute }
