// Package plugin registers racevet as a module plugin of golangci-lint v2.
// Its settings have the keys of .racevet.yaml, and replace those of the file.
package plugin

import (
	"crypto/sha256"
	"fmt"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/racevet/racevet/analyzers"
	"github.com/racevet/racevet/internal/config"
	"github.com/racevet/racevet/internal/lower"
	"github.com/racevet/racevet/internal/project"
	"github.com/racevet/racevet/internal/rule"
)

const name = "racevet"

func init() { register.Plugin(name, New) }

// New returns the plugin for the settings that golangci-lint read.
func New(raw any) (register.LinterPlugin, error) {
	settings, err := config.ParseSettings(raw)
	if err != nil {
		return nil, err
	}
	return linter{settings}, nil
}

type linter struct{ settings config.Settings }

func (linter) GetLoadMode() string { return register.LoadModeTypesInfo }

// BuildAnalyzers names analyzers after the inputs that are not Go files,
// because golangci-lint keys its caches on nothing else that a plugin controls.
func (l linter) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	finder := project.Configure(project.Overrides{Settings: l.settings})
	home, err := finder.Home()
	if err != nil {
		return nil, err
	}
	inputs, err := finder.Fingerprint()
	if err != nil {
		return nil, err
	}
	lower.Analyzer.Name = keyedName("lower", fmt.Sprint(home.Config.Follow, home.Replaced(), home.Config.Functions))
	cacheKey := &analysis.Analyzer{
		Name: keyedName("inputs", inputs),
		Doc:  "does nothing; its name changes with the configuration, the baseline and the .sql files",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}
	return []*analysis.Analyzer{rule.Combine(name, analyzers.All()), cacheKey}, nil
}

func keyedName(role, key string) string {
	digest := sha256.Sum256([]byte(key))
	return fmt.Sprintf("%s_%s_%x", name, role, digest[:8])
}
