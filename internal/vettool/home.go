package vettool

import (
	"os"
	"path/filepath"
	"strconv"
	"time"
)

// Go vet runs each unit in its package's folder, from where a dependency cannot find the configuration that asks
// to follow it. Only the -V=full call runs in the user's folder, so it leaves that under the ID of their common parent.

const homeLifetime = 24 * time.Hour

func homeFile() string {
	return filepath.Join(os.TempDir(), "racevet-"+strconv.Itoa(os.Getuid()), strconv.Itoa(os.Getppid()))
}

func recordHome() error {
	home, err := os.Getwd()
	if err != nil {
		return err
	}
	dir := filepath.Dir(homeFile())
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	// This fails if another user made the folder first.
	if err := os.Chmod(dir, 0o700); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > homeLifetime {
			_ = os.Remove(filepath.Join(dir, entry.Name())) // Another run may have been quicker.
		}
	}
	return os.WriteFile(homeFile(), []byte(home), 0o600)
}

// recordedHome returns "" if the parent is not the go command, as under -toolexec.
func recordedHome() string {
	home, err := os.ReadFile(homeFile())
	if err != nil {
		return ""
	}
	return string(home)
}
