package project

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/racevet/racevet/internal/schema"
	"github.com/racevet/racevet/internal/schema/gocode"
)

// isFile follows symbolic links, and is false for one that dangles.
func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// schemaFilesAt returns the files that may define tables at an entry that is no folder:
// the file itself, or those in the folder that it links to.
func schemaFilesAt(root, path string, entry fs.DirEntry) []string {
	rel := filepath.ToSlash(strings.TrimPrefix(path, root))
	if schema.MayDefine(rel) && isFile(path) {
		return []string{path}
	}
	if entry.Type() != fs.ModeSymlink || !schema.IsSchemaFolder(entry.Name()) {
		return nil
	}
	// A folder in the module is walked under its own name, and one around it holds other programs.
	target, err := filepath.EvalSymlinks(path)
	home, homeErr := filepath.EvalSymlinks(root)
	target, home = filepath.ToSlash(target), filepath.ToSlash(home)
	if err != nil || homeErr != nil || within(home, target) {
		return nil
	}
	if hidden := strings.Contains(strings.TrimPrefix(target, home), "/."); within(target, home) && !hidden {
		return nil
	}
	paths, _ := schemaFilesBeneath(path) // As in the module itself, a folder that cannot be read holds no schema.
	return paths
}

// schemaFilesBeneath returns the files beneath a folder that may define tables, or a file itself whatever its name.
func schemaFilesBeneath(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []string{path}, nil
	}
	var paths []string
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, _ fs.DirEntry, err error) error {
		if file := filepath.Join(path, name); err == nil && schema.MayDefine("schema/"+name) && isFile(file) {
			paths = append(paths, file)
		}
		return err
	})
	return paths, err
}

func (p *Project) readSQL() ([]schema.File, error) {
	found, err := p.workspace.survey()
	if err != nil {
		return nil, err
	}
	listed := map[string]bool{}
	for _, path := range found.SQLFiles {
		listed[path] = false
	}
	for _, name := range p.Config.Schemas {
		configured, err := schemaFilesBeneath(p.Config.Abs(name))
		if err != nil {
			return nil, fmt.Errorf("reading %q of schemas: %w", name, err)
		}
		for _, path := range configured {
			listed[path] = true
		}
	}
	var files []schema.File
	for _, path := range slices.Sorted(maps.Keys(listed)) {
		file, err := p.readSchemaFile(path)
		if err != nil {
			return nil, err
		}
		if file.Listed = listed[path]; file.Text != "" {
			files = append(files, file)
		}
	}
	migrations, err := p.readGoMigrations(found)
	if err != nil {
		return nil, err
	}
	files = append(files, migrations...)
	slices.SortStableFunc(files, func(a, b schema.File) int { return strings.Compare(a.Path, b.Path) })
	return files, nil
}

func (p *Project) readSchemaFile(path string) (schema.File, error) {
	f, err := os.Open(path)
	if err != nil {
		return schema.File{}, err
	}
	defer func() { _ = f.Close() }() // It was only read.
	return schema.ReadFile(p.rel(path), f)
}

// readGoMigrations reads the packages in folders named after migrations, which a program need not import.
func (p *Project) readGoMigrations(found *survey) ([]schema.File, error) {
	var files []schema.File
	for _, pkgPath := range slices.Sorted(maps.Keys(found.Packages)) {
		rel := p.RelDir(pkgPath)
		if !strings.Contains(strings.ToLower(rel), "migrat") {
			continue
		}
		dir, _ := p.workspace.dir(pkgPath)
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		var sources []schema.File
		for _, entry := range entries {
			name := entry.Name()
			if filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || !isFile(filepath.Join(dir, name)) {
				continue
			}
			text, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				return nil, err
			}
			sources = append(sources, schema.File{Path: name, Text: string(text)})
		}
		for _, file := range gocode.ReadUnlinked(pkgPath, sources) {
			file.Path = rel + "/" + file.Path
			files = append(files, file)
		}
	}
	return files, nil
}
