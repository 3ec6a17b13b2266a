package vettool

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"go/token"
	"go/types"
	"os"

	"golang.org/x/tools/go/analysis/unitchecker"
	"golang.org/x/tools/go/gcexportdata"

	"github.com/racevet/racevet/internal/project"
)

// Unitchecker reads an import's types from the .vetx file of that import's run, and so would have every dependency
// type-checked. Instead, an unfollowed package leaves an empty file, and a followed importer makes up a real one
// from the compiler's export data.

func markUnfollowed(cfg *unitchecker.Config) error {
	if cfg.VetxOutput == "" {
		return nil
	}
	return os.WriteFile(cfg.VetxOutput, nil, 0o600)
}

// supplyTypes points cfg at a .vetx file for each import that left none. With dropFacts, it does so for all.
func supplyTypes(cfg *unitchecker.Config, runDir string, dropFacts bool) error {
	if cfg.PackageVetx == nil {
		cfg.PackageVetx = map[string]string{}
	}
	for pkgPath, vetx := range cfg.PackageVetx {
		if info, err := os.Stat(vetx); err != nil {
			return err
		} else if info.Size() == 0 || dropFacts {
			delete(cfg.PackageVetx, pkgPath)
		}
	}
	fset, loaded := token.NewFileSet(), map[string]*types.Package{}
	for pkgPath, archive := range cfg.PackageFile {
		if cfg.PackageVetx[pkgPath] != "" || pkgPath == "unsafe" {
			continue
		}
		vetx, err := project.Shared(runDir, "types "+archive, func() ([]byte, error) {
			pkg, err := readArchive(archive, pkgPath, fset, loaded)
			if err != nil {
				return nil, err
			}
			return encodeVetx(pkg)
		})
		if err != nil {
			return fmt.Errorf("reading the types of %s: %w", pkgPath, err)
		}
		cfg.PackageVetx[pkgPath] = vetx
	}
	return nil
}

func readArchive(archive, pkgPath string, fset *token.FileSet, loaded map[string]*types.Package) (*types.Package, error) {
	file, err := os.Open(archive)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()       // It was only read.
	data, err := gcexportdata.NewReader(file) //nolint:staticcheck // Nothing else reads the archives that go vet names.
	if err != nil {
		return nil, err
	}
	return gcexportdata.Read(data, fset, loaded, pkgPath)
}

// encodeVetx writes unitchecker's format: "vetx", the lengths of the types and of the facts, then both.
func encodeVetx(pkg *types.Package) ([]byte, error) {
	var export bytes.Buffer
	if err := gcexportdata.Write(&export, nil, pkg); err != nil {
		return nil, err
	}
	indexed := export.Bytes()[1:] // without the byte that names the format
	vetx := binary.LittleEndian.AppendUint32([]byte("vetx"), uint32(len(indexed)))
	vetx = binary.LittleEndian.AppendUint32(vetx, 0)
	return append(vetx, indexed...), nil
}
