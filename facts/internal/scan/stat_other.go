//go:build !unix

package scan

import (
	"os"
	"path/filepath"
)

type openedFolder string

func openFolder(name string) (openedFolder, error) { return openedFolder(name), nil }

func (openedFolder) close() {}

func (f openedFolder) lstat(name string, file *File) error {
	info, err := os.Lstat(filepath.Join(string(f), name))
	if err != nil {
		return err
	}
	file.Bytes, file.Mode, file.Modified = info.Size(), info.Mode(), info.ModTime().UnixNano()
	return nil
}
