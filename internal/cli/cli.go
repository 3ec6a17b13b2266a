// Package cli is the racevet command: its flags, subcommands and exit status.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/finding"
	"github.com/racevet/racevet/internal/heap"
	"github.com/racevet/racevet/internal/vettool"
)

// The exit statuses, the same in every format.
const (
	exitClean      = 0
	exitFindings   = 1
	exitIncomplete = 2
)

// Main runs the command, or serves go vet if that is the caller, and exits.
func Main(rules []*analysis.Analyzer) {
	heap.SaveAddresses()
	if vettool.Invoked(os.Args[1:]) {
		vettool.Main(rules)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop) // a second interrupt ends the process at once
	c := &command{rules: rules, stdout: os.Stdout, stderr: os.Stderr, progress: newProgress(os.Stderr)}
	os.Exit(c.main(ctx, os.Args[1:]))
}

type command struct {
	rules          []*analysis.Analyzer
	stdout, stderr *os.File
	progress       *progress
	// writing is held while a file of the user's is written.
	writing sync.Mutex
	options
}

// main returns as soon as ctx ends, and leaves the work to die with the process. The engine cannot be cancelled,
// and need not be: the cache checks what it reads.
func (c *command) main(ctx context.Context, args []string) int {
	done := make(chan int, 1)
	go func() { done <- c.run(ctx, args) }()
	select {
	case status := <-done:
		if ctx.Err() == nil {
			return status
		}
	case <-ctx.Done():
	}
	c.writing.Lock()
	c.progress.stop()
	c.note("interrupted")
	return exitIncomplete
}

// uninterrupted keeps an interrupt from ending the process halfway through a write.
func (c *command) uninterrupted(write func() error) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	return write()
}

func (c *command) run(ctx context.Context, args []string) int {
	status, err := c.dispatch(ctx, args)
	if errors.Is(err, flag.ErrHelp) {
		status, err = exitClean, c.print(c.usage())
	}
	if err == nil {
		return status
	}
	if ctx.Err() == nil {
		c.note("%v", err)
	}
	return exitIncomplete
}

func (c *command) dispatch(ctx context.Context, args []string) (int, error) {
	words, err := c.parse(args)
	if err != nil {
		return exitIncomplete, err
	}
	if c.version {
		return exitClean, c.print("racevet " + version() + "\n")
	}
	if len(words) > 0 {
		switch rest := words[1:]; words[0] {
		case "help":
			return exitClean, flag.ErrHelp
		case "rules":
			return exitClean, c.listRules()
		case "explain":
			return exitClean, c.explain(rest)
		case "why":
			return c.why(ctx, rest)
		case "prove":
			return exitClean, c.prove(ctx, rest)
		case "baseline":
			return exitClean, c.updateBaseline(ctx, rest)
		}
	}
	return c.check(ctx, words)
}

func (c *command) print(text string) error {
	_, err := io.WriteString(c.stdout, text)
	return err
}

// note writes to standard error, where a failure to write has nowhere to be told.
func (c *command) note(format string, args ...any) {
	_, _ = fmt.Fprintln(c.stderr, "racevet:", printableLines(fmt.Sprintf(format, args...)))
}

// printableLines keeps the line breaks of a compiler's message, and indents what follows them.
func printableLines(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		lines[i] = finding.Printable(strings.TrimSpace(line))
	}
	return strings.Join(lines, "\n\t")
}
