package vettool_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/gotooltest"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/racevet/racevet/internal/driver/drivertest"
	"github.com/racevet/racevet/internal/vettool"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"probe": func() { vettool.Main(drivertest.Analyzers) }})
}

func TestScripts(t *testing.T) {
	probe, err := exec.LookPath("probe")
	require.NoError(t, err)
	params := testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PROBE", probe)
			env.Setenv("GOFLAGS", "-buildvcs=false")
			env.Setenv("GOTOOLCHAIN", "local")
			env.Setenv("GOPROXY", "off")
			return nil
		},
	}
	require.NoError(t, gotooltest.Setup(&params))
	testscript.Run(t, params)
}

func TestInvoked(t *testing.T) {
	cfg, folder := filepath.Join(t.TempDir(), "vet.cfg"), filepath.Join(t.TempDir(), "app.cfg")
	require.NoError(t, os.WriteFile(cfg, nil, 0o600))
	require.NoError(t, os.Mkdir(folder, 0o700))
	for _, args := range [][]string{{"-V=full"}, {"-flags"}, {cfg}, {"-json", "-strict", cfg}} {
		assert.True(t, vettool.Invoked(args), "%q", args)
	}
	for _, args := range [][]string{nil, {"./..."}, {"-json", "./..."}, {folder}, {"example.com/app.cfg"}} {
		assert.False(t, vettool.Invoked(args), "%q", args)
	}
}
