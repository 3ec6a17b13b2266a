package cli

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/internal/rule"
)

func TestInterruptDoesNotWaitForTheAnalysis(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module m\ngo 1.26\n"), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "m.go"), []byte("package m\n"), 0o600))
	t.Chdir(dir)
	t.Setenv("RACEVET_CACHE", "off")
	out, err := os.Create(filepath.Join(dir, "out"))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, out.Close()) })

	ctx, interrupt := context.WithCancel(t.Context())
	endless := &analysis.Analyzer{
		Name: "endless", Doc: "is interrupted, and takes no notice", ResultType: reflect.TypeFor[*rule.Result](),
		Run: func(*analysis.Pass) (any, error) {
			interrupt()
			select {}
		},
	}
	c := &command{rules: []*analysis.Analyzer{endless}, stdout: out, stderr: out, progress: newProgress(out)}
	assert.Equal(t, exitIncomplete, c.main(ctx, nil))
	printed, err := os.ReadFile(out.Name())
	require.NoError(t, err)
	assert.Equal(t, "racevet: interrupted\n", string(printed))
}

func TestProgressFollowsTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		p := &progress{out: &out}
		lineAfter := func(d time.Duration) string {
			time.Sleep(d)
			p.mu.Lock()
			defer p.mu.Unlock()
			lines := strings.Split(out.String(), clearLine)
			return lines[len(lines)-1]
		}
		p.start()
		assert.Empty(t, lineAfter(950*time.Millisecond))
		assert.Equal(t, "racevet: listing packages, 1.0s", lineAfter(100*time.Millisecond))
		p.update(7, 8)
		assert.Equal(t, "racevet: 7 of 8 packages, 4.0s", lineAfter(3*time.Second))
		p.stop()
		assert.Empty(t, lineAfter(time.Second))
	})
}

func TestVersionNamesTheCommit(t *testing.T) {
	clone := []debug.BuildSetting{{Key: "vcs.revision", Value: "0123456789abcdef0123"}}
	for want, info := range map[string]debug.BuildInfo{
		"0123456789ab":              {Main: debug.Module{Version: "v1.2.0"}, Settings: clone},
		"0123456789ab with changes": {Settings: append(clone, debug.BuildSetting{Key: "vcs.modified", Value: "true"})},
		"fedcba987654":              {Main: debug.Module{Version: "v0.0.0-20260102030405-fedcba987654"}},
		"unknown":                   {Main: debug.Module{Version: "(devel)"}},
	} {
		assert.Equal(t, want, commitOf(&info))
	}
}
