//go:build !unix

package scan

import (
	"io/fs"
	"os"
	"path/filepath"
)

type openedFolder string

func openFolder(name string) (openedFolder, error) { return openedFolder(name), nil }

func (openedFolder) close() {}

func (f openedFolder) lstat(name string) (kind fs.FileMode, size int64, err error) {
	info, err := os.Lstat(filepath.Join(string(f), name))
	if err != nil {
		return 0, 0, err
	}
	return info.Mode().Type(), info.Size(), nil
}
