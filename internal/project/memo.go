package project

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// sharedSurvey scans the workspace, or takes the scan of another process of the same run.
func sharedSurvey(w *workspace, key string, overrides Overrides) (*survey, error) {
	if overrides.MemoDir == "" {
		return takeSurvey(w, overrides)
	}
	path, err := Shared(overrides.MemoDir, "survey "+key, func() ([]byte, error) {
		found, err := takeSurvey(w, overrides)
		if err != nil {
			return nil, err
		}
		return json.Marshal(found)
	})
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	found := new(survey)
	return found, json.Unmarshal(text, found)
}

// Shared returns the path of a file in dir that holds what compute returns.
// Of the processes that ask for one key, the first computes and the others wait.
func Shared(dir, key string, compute func() ([]byte, error)) (string, error) {
	path := filepath.Join(dir, fmt.Sprintf("racevet-%x", sha256.Sum256([]byte(key))))
	if isFile(path) {
		return path, nil
	}
	unlock, err := lockedfile.MutexAt(path + ".lock").Lock()
	if err != nil {
		return "", err
	}
	defer unlock()
	if isFile(path) {
		return path, nil
	}
	data, err := compute()
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(path+".part", data, 0o600); err != nil {
		return "", err
	}
	return path, os.Rename(path+".part", path)
}
