// One source's "not there" ends the gathering for all.

package missingsource

import (
	"errors"
	"io/fs"
	"os"
)

func Entries(folders []string) (all []os.DirEntry, _ error) {
	for _, folder := range folders {
		entries, err := os.ReadDir(folder)
		if errors.Is(err, fs.ErrNotExist) {
			return all, nil // want `skipped work`
		} else if err != nil {
			return nil, err
		}
		all = append(all, entries...)
	}
	return all, nil
}
