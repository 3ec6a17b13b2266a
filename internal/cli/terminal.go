package cli

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/racevet/racevet/internal/render"
)

const (
	proseWidth       = 100
	progressDelay    = 500 * time.Millisecond
	progressInterval = 100 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func takesEscapes(file *os.File) bool { return isTerminal(file) && os.Getenv("TERM") != "dumb" }

func terminalOf(file *os.File) render.Terminal {
	forced := os.Getenv("CLICOLOR_FORCE") != "" && os.Getenv("CLICOLOR_FORCE") != "0"
	t := render.Terminal{Color: os.Getenv("NO_COLOR") == "" && (forced || takesEscapes(file)), Width: proseWidth}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		t.Width = min(width, proseWidth)
	}
	return t
}

// progress keeps one line on a terminal up to date, once a run has proved slow. Its write errors harm nothing.
type progress struct {
	out   *os.File // nil if there is no terminal
	next  time.Time
	shown bool
}

func newProgress(out *os.File) *progress {
	if !takesEscapes(out) {
		out = nil
	}
	return &progress{out: out, next: time.Now().Add(progressDelay)}
}

func (p *progress) update(done, total int) {
	if now := time.Now(); p.out != nil && now.After(p.next) {
		p.next, p.shown = now.Add(progressInterval), true
		_, _ = fmt.Fprintf(p.out, "%sracevet: %d of %d packages", clearLine, done, total)
	}
}

func (p *progress) clear() {
	if p.shown {
		_, _ = fmt.Fprint(p.out, clearLine)
	}
}
