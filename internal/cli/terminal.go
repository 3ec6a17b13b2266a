package cli

import (
	"os"

	"golang.org/x/term"

	"github.com/racevet/racevet/internal/render"
)

const proseWidth = 100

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
