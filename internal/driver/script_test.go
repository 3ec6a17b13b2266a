package driver_test

import (
	"bufio"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/gotooltest"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
	"honnef.co/go/tools/lintcmd/cache/cacheprog"

	"github.com/racevet/racevet/internal/driver"
	"github.com/racevet/racevet/internal/driver/drivertest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"probe": probeMain, "cacheprog": cacheProgMain})
}

func TestScripts(t *testing.T) {
	params := testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("RACEVET_CACHE", filepath.Join(env.WorkDir, ".cache"))
			env.Setenv("GOFLAGS", "-buildvcs=false")
			env.Setenv("GOTOOLCHAIN", "local")
			env.Setenv("GOPROXY", "off")
			return nil
		},
	}
	require.NoError(t, gotooltest.Setup(&params))
	testscript.Run(t, params)
}

// probeMain prints a run's findings on standard output, and all else on standard error.
func probeMain() {
	log.SetFlags(0)
	options := driver.Options{Analyzers: drivertest.Analyzers}
	flag.StringVar(&options.Tags, "tags", "", "")
	flag.BoolVar(&options.Overrides.Strict, "strict", false, "")
	flag.Parse()
	options.Patterns = flag.Args()
	result, err := driver.Run(context.Background(), options)
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range result.Findings {
		fmt.Printf("%s/%s:%d %s %s %v\n", f.Pos.Package, f.Pos.File, f.Pos.Line, f.Func, f.Story, f.Paths)
	}
	log.Printf("fresh: %s", strings.Join(result.Fresh, " "))
	for _, dir := range result.NestedModules {
		log.Printf("nested: %s", filepath.Base(dir))
	}
	for _, failure := range result.Failures {
		log.Printf("failed: %s: %s", failure.Package, failure.Reason)
	}
	if len(result.Failures) > 0 {
		os.Exit(2)
	}
}

// cacheProgMain is a GOCACHEPROG that keeps its entries in the folder that its argument names.
func cacheProgMain() {
	requests, responses := json.NewDecoder(bufio.NewReader(os.Stdin)), json.NewEncoder(os.Stdout)
	must(responses.Encode(cacheprog.Response{KnownCommands: []cacheprog.Cmd{cacheprog.CmdGet, cacheprog.CmdPut, cacheprog.CmdClose}}))
	for {
		var request cacheprog.Request
		if err := requests.Decode(&request); err == io.EOF {
			return
		}
		response := cacheprog.Response{ID: request.ID, DiskPath: filepath.Join(os.Args[1], fmt.Sprintf("%x", request.ActionID))}
		switch request.Command {
		case cacheprog.CmdPut:
			var body []byte
			if request.BodySize > 0 {
				must(requests.Decode(&body))
			}
			must(os.WriteFile(response.DiskPath, body, 0o600))
			must(os.WriteFile(response.DiskPath+".id", request.OutputID, 0o600))
		case cacheprog.CmdGet:
			id, err := os.ReadFile(response.DiskPath + ".id")
			if response.OutputID, response.Miss = id, err != nil; err == nil {
				info, err := os.Stat(response.DiskPath)
				must(err)
				response.Size = info.Size()
			}
		}
		must(responses.Encode(response))
	}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
