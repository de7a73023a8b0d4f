//go:build !unix

package transaction

import (
	"errors"
	"io/fs"
	"os"
)

// lockFolder has no lock to take: here only a plan keeps a second apply out.
func lockFolder(folder *os.Root) (*os.File, error) { return folder.Open(".") }

// Without a call that takes two open folders, files are copied.

func link(*os.Root, string, *os.Root, string) error { return errors.ErrUnsupported }

func rename(*os.Root, string, *os.Root, string) error { return errors.ErrUnsupported }

func takeOwner(*os.Root, string, fs.FileInfo) {}
