package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"
)

const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

// progress keeps one line on a terminal up to date, once a run has proved slow. It draws by the clock, since
// one program can take most of the run. Its write errors harm nothing.
type progress struct {
	out io.Writer // nil if there is no terminal

	mu          sync.Mutex
	timer       *time.Timer // nil unless an analysis is running
	began       time.Time
	done, total int
	shown       bool
}

func newProgress(out *os.File) *progress {
	if !takesEscapes(out) {
		return &progress{}
	}
	return &progress{out: out}
}

func (p *progress) start() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.out != nil {
		p.began, p.done, p.total, p.timer = time.Now(), 0, 0, time.AfterFunc(progressDelay, p.draw)
	}
}

func (p *progress) update(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done, p.total = done, total
}

func (p *progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer == nil {
		return
	}
	state := "listing packages"
	if p.total > 0 {
		state = fmt.Sprintf("%d of %d packages", p.done, p.total)
	}
	_, _ = fmt.Fprintf(p.out, "%sracevet: %s, %.1fs", clearLine, state, time.Since(p.began).Seconds())
	p.shown = true
	p.timer.Reset(progressInterval)
}

// stop takes the line off the terminal.
func (p *progress) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		p.timer.Stop()
	}
	if p.shown {
		_, _ = fmt.Fprint(p.out, clearLine)
	}
	p.timer, p.shown = nil, false
}
