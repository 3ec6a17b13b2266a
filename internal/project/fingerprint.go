package project

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// SettingsFingerprint changes with the configuration, the overrides, the baseline file and the replaced modules.
func (p *Project) SettingsFingerprint() (string, error) {
	var baseline []byte
	if p.Config.Baseline != "" {
		var err error
		if baseline, err = os.ReadFile(p.Config.Abs(p.Config.Baseline)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return digest(p.settings(), p.Config.Baseline, baseline)
}

// settings lists what SettingsFingerprint covers, but for the baseline.
func (p *Project) settings() []any {
	// Relative paths let checkouts in different folders share a cache.
	settings := *p.Config
	settings.Dir, settings.Path, settings.Baseline = p.rel(settings.Dir), p.rel(settings.Path), ""
	var replaced []string
	for _, module := range p.Replaced() {
		replaced = append(replaced, module.Path)
	}
	return []any{settings, replaced, p.overrides.Standard && p.Standard}
}

// Fingerprint changes with everything that changes findings, but for the Go sources of a package and its imports.
func (p *Project) Fingerprint() (string, error) {
	settings, err := p.SettingsFingerprint()
	if err != nil {
		return "", err
	}
	program, err := p.ProgramFingerprint()
	if err != nil {
		return "", err
	}
	return digest(settings, program)
}

// ProgramFingerprint changes with all that the judgement of a program depends on, but for its code: the settings
// other than the baseline, the .sql files, and the imports that decide which packages are roots.
func (p *Project) ProgramFingerprint() (string, error) {
	files, err := p.sqlFiles()
	if err != nil {
		return "", err
	}
	found, err := p.workspace.survey()
	if err != nil {
		return "", err
	}
	return digest(p.settings(), files, found.Packages, p.workspace.graph().rootsAbove, p.workspace.direct)
}

// Fingerprint covers every project of the home workspace.
func (f *Finder) Fingerprint() (string, error) {
	projects, err := f.Workspace()
	if err != nil {
		return "", err
	}
	var all []string
	for _, p := range projects {
		fingerprint, err := p.Fingerprint()
		if err != nil {
			return "", err
		}
		all = append(all, fingerprint)
	}
	return digest(all)
}

func digest(values ...any) (string, error) {
	hash := sha256.New()
	err := json.NewEncoder(hash).Encode(values)
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}
