package project

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/schema"
)

func isSQL(name string) bool { return strings.EqualFold(filepath.Ext(name), ".sql") }

// isFile follows symbolic links, and is false for one that dangles.
func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func (p *Project) readSQL() ([]schema.File, error) {
	found, err := p.workspace.survey()
	if err != nil {
		return nil, err
	}
	paths := slices.Clone(found.SQLFiles)
	for _, name := range p.Config.Schemas {
		configured, err := sqlBeneath(p.Config.Abs(name))
		if err != nil {
			return nil, fmt.Errorf("reading %q of schemas: %w", name, err)
		}
		paths = append(paths, configured...)
	}
	slices.Sort(paths)
	var files []schema.File
	for _, path := range slices.Compact(paths) {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		files = append(files, schema.File{Path: p.rel(path), Text: schema.Decode(data)})
	}
	slices.SortFunc(files, func(a, b schema.File) int { return strings.Compare(a.Path, b.Path) })
	return files, nil
}

// sqlBeneath returns the .sql files beneath a folder, or a file itself whatever its name.
func sqlBeneath(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []string{path}, nil
	}
	var paths []string
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, _ fs.DirEntry, err error) error {
		if file := filepath.Join(path, name); err == nil && isSQL(name) && isFile(file) {
			paths = append(paths, file)
		}
		return err
	})
	return paths, err
}
