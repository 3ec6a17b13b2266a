// Command racevet finds logic races in Go services. It also serves as a tool for go vet.
package main

import (
	"github.com/racevet/racevet/analyzers"
	"github.com/racevet/racevet/internal/cli"
)

func main() { cli.Main(analyzers.All()) }
