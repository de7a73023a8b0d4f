//go:build !linux

package nolink

import (
	"io/fs"
	"os"
)

func openAtOnce(string, string) (_ *os.File, _ fs.FileInfo, isOpened bool) { return nil, nil, false }

func lstatAtOnce(string, string) (_ fs.FileInfo, isFound bool) { return nil, false }
