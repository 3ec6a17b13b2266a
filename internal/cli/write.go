package cli

// A file is written in place, because a renamed copy would have another owner, and lose its hard links, its access
// list and its extended attributes. A backup stands in for the rename's safety: it is on disk before the first byte
// changes, and stays there if the process is killed, or the old content cannot be put back.

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

const newFileMode = 0o644

// overwrite gives a text file new content, or creates it.
func overwrite(path string, content []byte) error {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return os.WriteFile(path, content, newFileMode)
	case err != nil:
		return err
	case info.Mode().Perm()&0o200 == 0:
		return fmt.Errorf("%s is read-only", path)
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(replaceContent(file, old, content), file.Close())
}

// writableFile is the part of os.File that a write in place uses.
type writableFile interface {
	Name() string
	WriteAt(content []byte, offset int64) (int, error)
	Truncate(size int64) error
	Sync() error
}

func replaceContent(file writableFile, old, content []byte) error {
	backup, err := writeBackup(file.Name(), old)
	if err != nil {
		return fmt.Errorf("%s was left alone, as its backup failed: %w", file.Name(), err)
	}
	if err = writeOver(file, content, len(old)); err != nil {
		if undoErr := writeOver(file, old, 0); undoErr != nil {
			return fmt.Errorf("%w; the old content is in %s", errors.Join(err, undoErr), backup)
		}
	}
	return errors.Join(err, os.Remove(backup))
}

// writeOver pads shorter content with empty lines, so that the file is whole before it is cut to size.
func writeOver(file writableFile, content []byte, oldSize int) error {
	padding := bytes.Repeat([]byte("\n"), max(oldSize-len(content), 0))
	if _, err := file.WriteAt(slices.Concat(content, padding), 0); err != nil {
		return err
	}
	return errors.Join(file.Truncate(int64(len(content))), file.Sync())
}

func writeBackup(path string, content []byte) (string, error) {
	backup, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.orig")
	if err != nil {
		return "", err
	}
	_, err = backup.Write(content)
	if err = errors.Join(err, backup.Sync(), backup.Close()); err != nil {
		return "", errors.Join(err, os.Remove(backup.Name()))
	}
	return backup.Name(), nil
}
