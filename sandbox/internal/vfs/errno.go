package vfs

// The error numbers that the sandbox gives or looks for.
const (
	EPERM        = 1
	ENOENT       = 2
	EINTR        = 4
	EIO          = 5
	EBADF        = 9
	EACCES       = 13
	EBUSY        = 16
	EEXIST       = 17
	ENOTDIR      = 20
	EISDIR       = 21
	EINVAL       = 22
	EMFILE       = 24
	EFBIG        = 27
	ENOSPC       = 28
	ESPIPE       = 29
	EROFS        = 30
	ENAMETOOLONG = 36
	ENOTEMPTY    = 39
	ELOOP        = 40
	ESTALE       = 116
)
