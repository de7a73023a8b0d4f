package view

import (
	"context"
	"errors"
	"io/fs"
	"syscall"

	"github.com/periscope/periscope/facts/internal/nolink"
	"github.com/periscope/periscope/facts/internal/scan"
)

// Linux's numbers, which snippets see on every system.
const (
	eperm        = 1
	enoent       = 2
	eio          = 5
	eacces       = 13
	ebusy        = 16
	eexist       = 17
	enotdir      = 20
	eisdir       = 21
	einval       = 22
	enospc       = 28
	enametoolong = 36
	enotempty    = 39
	eloop        = 40
)

// Error is why a file call failed.
type Error struct {
	// Errno is Linux's number.
	Errno int `json:"errno"`
	// Reason replaces the number's usual text, unless it is empty.
	Reason string `json:"reason,omitempty"`
	// IsOutside marks a path that is out of reach: it can't be opened, and doesn't exist for a test.
	IsOutside bool `json:"is_outside,omitempty"`
	// IsEmptyFolder marks a folder on disk that holds no file. No inventory shows it, but it may be made again.
	IsEmptyFolder bool `json:"is_empty_folder,omitempty"`
}

func (e *Error) Error() string {
	if e.Reason != "" {
		return e.Reason
	}
	return map[int]string{
		eperm: "Operation not permitted", enoent: "No such file or directory", eio: "Input/output error",
		eacces: "Permission denied", ebusy: "Device or resource busy", eexist: "File exists", enotdir: "Not a directory",
		eisdir: "Is a directory", einval: "Invalid argument", enospc: "No space left on device",
		enametoolong: "File name too long", enotempty: "Directory not empty", eloop: "Too many levels of symbolic links",
	}[e.Errno]
}

// Is matches fs.ErrNotExist and fs.ErrPermission.
func (e *Error) Is(target error) bool {
	return target == fs.ErrNotExist && e.Errno == enoent || target == fs.ErrPermission && (e.Errno == eacces || e.Errno == eperm)
}

// IsMissing reports whether nothing has the path, or could have it.
func (e *Error) IsMissing() bool {
	return e.Errno == enoent || e.Errno == enotdir || e.Errno == enametoolong
}

// IsLoop reports whether the path's symlinks never end.
func (e *Error) IsLoop() bool { return e.Errno == eloop }

func failure(errno int) error { return &Error{Errno: errno} }

func refusal(why string) *Error {
	return &Error{Errno: eacces, Reason: "Permission denied (" + why + ")"}
}

func outOfReach(why string) *Error {
	err := refusal(why)
	err.IsOutside = true
	return err
}

func errnoOf(err error) int {
	if failed, isOurs := errors.AsType[*Error](err); isOurs {
		return failed.Errno
	}
	return 0
}

func isEmptyFolder(err error) bool {
	failed, isOurs := errors.AsType[*Error](err)
	return isOurs && failed.IsEmptyFolder
}

// fromSystem gives an error of the host's system as Linux would, without the host's path.
func fromSystem(err error) error {
	switch {
	case err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded):
		return err
	case errors.Is(err, nolink.ErrLink):
		return refusal(nolink.ErrLink.Error())
	case errors.Is(err, syscall.ENOTDIR):
		return failure(enotdir)
	case errors.Is(err, fs.ErrNotExist):
		return failure(enoent)
	case errors.Is(err, fs.ErrPermission):
		return refusal("the host may not read it")
	case errors.Is(err, syscall.ENAMETOOLONG):
		return failure(enametoolong)
	}
	return &Error{Errno: eio, Reason: scan.Cause(err).Error()}
}

// Unanswered is the error of a Disk that lacks an answer. With isForTest, the path doesn't exist for a test.
func Unanswered(reason string, isForTest bool) error {
	return &Error{Errno: eio, Reason: reason, IsOutside: isForTest}
}
