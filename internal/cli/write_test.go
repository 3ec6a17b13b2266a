package cli

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const oldContent = "package old\n"

func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "a.go")
	require.NoError(t, os.WriteFile(path, []byte(oldContent), 0o640))
	return path
}

// contents maps the extension of each file beside path to its content.
func contents(t *testing.T, path string) map[string]string {
	entries, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	all := map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(filepath.Dir(path), entry.Name()))
		require.NoError(t, err)
		all[filepath.Ext(entry.Name())] = string(content)
	}
	return all
}

// The owner, the mode and the links belong to the file itself, so they last as long as it is the same file.
func TestOverwriteKeepsTheFile(t *testing.T) {
	for _, content := range []string{"package a\n", "package longer\n"} {
		path := oldFile(t)
		require.NoError(t, os.Link(path, path+".link"))
		before, err := os.Stat(path)
		require.NoError(t, err)
		require.NoError(t, overwrite(path, []byte(content)))
		after, err := os.Stat(path)
		require.NoError(t, err)
		assert.True(t, os.SameFile(before, after))
		assert.Equal(t, before.Mode(), after.Mode())
		assert.Equal(t, map[string]string{".go": content, ".link": content}, contents(t, path))
	}
}

var errDiskFull = errors.New("disk full")

// failingFile breaks off its first writes halfway.
type failingFile struct {
	*os.File
	failures int
}

func (f *failingFile) WriteAt(content []byte, offset int64) (int, error) {
	if f.failures--; f.failures < 0 {
		return f.File.WriteAt(content, offset)
	}
	n, err := f.File.WriteAt(content[:len(content)/2], offset)
	return n, errors.Join(err, errDiskFull)
}

func TestFailedWriteLosesNothing(t *testing.T) {
	write := func(failures int) (map[string]string, error) {
		file, err := os.OpenFile(oldFile(t), os.O_WRONLY, 0)
		require.NoError(t, err)
		err = replaceContent(&failingFile{file, failures}, []byte(oldContent), []byte("// Much more text than before.\npackage a\n"))
		require.NoError(t, file.Close())
		require.ErrorIs(t, err, errDiskFull)
		return contents(t, file.Name()), err
	}
	files, _ := write(1)
	assert.Equal(t, map[string]string{".go": oldContent}, files)

	files, err := write(2)
	assert.Equal(t, oldContent, files[".orig"])
	assert.Regexp(t, `the old content is in .*a\.go\.\d+\.orig`, err)
}
