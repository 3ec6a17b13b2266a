package driver

import (
	"bytes"
	"fmt"
	"go/token"
	"go/types"
	"sync"

	"golang.org/x/tools/go/gcexportdata"
)

// universe holds the one types.Package of each import path, whether checked from source or read from export data.
type universe struct {
	mu       sync.Mutex
	fset     *token.FileSet
	packages map[string]*types.Package
}

func (u *universe) add(pkg *types.Package) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.packages[pkg.Path()] = pkg
}

func (u *universe) read(path string, data []byte) (*types.Package, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	pkg, err := gcexportdata.Read(bytes.NewReader(data), u.fset, u.packages, path)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errEvicted, err)
	}
	return pkg, nil
}

// export leaves positions out: a cached importer outlives an edit that only moves declarations, and would keep stale ones.
func export(pkg *types.Package) ([]byte, error) {
	var data bytes.Buffer
	if err := gcexportdata.Write(&data, nil, pkg); err != nil {
		return nil, fmt.Errorf("exporting the types of %s: %w", pkg.Path(), err)
	}
	return data.Bytes(), nil
}
