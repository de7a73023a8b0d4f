package sqlite

import (
	"io"
	"slices"
	"strings"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/vfs"

	"github.com/periscope/periscope/sandbox/internal/files"
	hostfs "github.com/periscope/periscope/sandbox/internal/vfs"
)

// inMemory starts the name of a database that connections share in memory. No path has it.
const inMemory = "memory:"

// storage is SQLite's file system. Only databases reach the host. Journals and temporary files stay
// in memory, so that a transaction leaves nothing among the staged edits until it commits.
type storage struct {
	pool   *pool
	stores map[string]*store
}

// store is what the connections to one file share.
type store struct {
	// content is unused by a file of the host's.
	content []byte
	handles []*handle
}

func (s *storage) system() *files.System { return files.Of(s.pool.thread) }

// ask makes a call of the host's file system from inside SQLite.
func (s *storage) ask(call func() *hostfs.Error) error {
	var failure *hostfs.Error
	if !s.pool.current.guard(func() { failure = call() }) {
		return sqlite3.INTERRUPT
	}
	switch {
	case failure == nil:
		return nil
	case failure.Errno == hostfs.ENOSPC:
		s.pool.current.fileError = failure
		return sqlite3.FULL
	}
	s.pool.current.fileError = failure
	return failure
}

func (s *storage) FullPathname(name string) (path string, err error) {
	if strings.HasPrefix(name, inMemory) {
		return name, nil
	}
	err = s.ask(func() (failure *hostfs.Error) {
		files.Require(s.pool.thread, "A database in a file")
		path, failure = s.system().RealPath(name, true)
		return failure
	})
	return path, err
}

func (s *storage) Access(name string, _ vfs.AccessFlag) (bool, error) {
	return s.stores[name] != nil && len(s.stores[name].content) > 0, nil
}

func (s *storage) Delete(name string, _ bool) error {
	delete(s.stores, name)
	return nil
}

func (s *storage) Open(name string, flags vfs.OpenFlag) (vfs.File, vfs.OpenFlag, error) {
	h := &handle{storage: s, name: name, isDatabase: flags&vfs.OPEN_MAIN_DB != 0}
	if h.isDatabase && name != "" && !strings.HasPrefix(name, inMemory) {
		if err := s.ask(func() *hostfs.Error { return h.open(&flags) }); err != nil {
			return nil, flags, err
		}
	}
	s.forgetStale(name)
	if h.store = s.stores[name]; h.store == nil {
		if h.store = new(store); name != "" {
			s.stores[name] = h.store
		}
	}
	h.store.handles = append(h.store.handles, h)
	return h, flags, nil
}

// forgetStale drops the locks and the journal of connections to a file whose edits were undone. Played back by
// another connection, that journal would bring pages of the dropped version into the restored one.
func (s *storage) forgetStale(name string) {
	if known := s.stores[name]; known != nil && slices.ContainsFunc(known.handles, func(h *handle) bool { return h.check() != nil }) {
		delete(s.stores, name)
		delete(s.stores, name+"-journal")
	}
}

// handle is a file that SQLite has open.
type handle struct {
	storage    *storage
	store      *store
	name       string
	isDatabase bool
	// file is nil for one in memory.
	file *files.File
	lock vfs.LockLevel
	// isWAL marks a database whose header asks for a write-ahead log.
	isWAL bool
}

func (h *handle) check() *hostfs.Error {
	if h.file == nil {
		return nil
	}
	return h.file.Check()
}

func (h *handle) open(flags *vfs.OpenFlag) (failure *hostfs.Error) {
	system := h.storage.system()
	own, _ := system.Stat(h.name, true)
	isInReach := own.Name != ""
	for _, suffix := range []string{"-wal", "-journal"} {
		switch info, refusal := system.Stat(h.name+suffix, true); {
		case info.Size > 0 && h.isLive(suffix):
			return &hostfs.Error{Errno: hostfs.EBUSY, Reason: "It is in use, or was not closed: its " + suffix + " file holds changes"}
		case refusal != nil && refusal.Errno == hostfs.EACCES && isInReach:
			return &hostfs.Error{Errno: hostfs.EBUSY, Reason: "Its " + suffix + " file may hold changes, and can't be looked at: " + refusal.Reason}
		}
	}
	if *flags&vfs.OPEN_READWRITE != 0 {
		mode := files.ReadWrite
		if !isInReach && *flags&vfs.OPEN_CREATE != 0 {
			mode |= files.Creating
		}
		if h.file, failure = system.Open(h.name, mode, 0o644); failure == nil || mode&files.Creating != 0 {
			return failure
		}
		h.storage.pool.current.readOnlyCause = failure
	}
	*flags = *flags&^(vfs.OPEN_READWRITE|vfs.OPEN_CREATE) | vfs.OPEN_READONLY
	if h.file, failure = system.Open(h.name, files.ReadOnly, 0); failure == nil && h.file.IsFolder() {
		_ = h.file.Close() // Nothing was written.
		return files.Errno(hostfs.EISDIR)
	}
	return failure
}

// isLive is false for a journal that was put out of use by zeroing its start.
func (h *handle) isLive(suffix string) bool {
	journal, failure := h.storage.system().Open(h.name+suffix, files.ReadOnly, 0)
	if failure != nil {
		return true
	}
	start, _ := journal.Read(1)
	_ = journal.Close() // Nothing was written.
	return start != "\x00"
}

// write is for calls that must go through even when the snippet is being stopped, or a commit would be torn.
func (h *handle) write(call func() *hostfs.Error) error {
	return h.storage.ask(func() (failure *hostfs.Error) {
		h.storage.system().Shielded(func() { failure = call() })
		return failure
	})
}

// Bytes 18 and 19 of a database are 2 if it uses a write-ahead log, and else 1. Such a log needs
// shared memory, so SQLite is shown 1, and the file keeps its 2.
const formatAt, formatEnd = 18, 20

func (h *handle) ReadAt(target []byte, offset int64) (count int, err error) {
	if h.file == nil {
		count = copy(target, h.store.content[min(offset, int64(len(h.store.content))):])
	} else if err = h.storage.ask(func() *hostfs.Error {
		data, failure := h.file.ReadAt(offset, len(target))
		count = copy(target, data)
		return failure
	}); err != nil {
		return 0, err
	}
	if h.isDatabase && offset == 0 && count >= formatEnd {
		if h.isWAL = string(target[formatAt:formatEnd]) == "\x02\x02"; h.isWAL {
			copy(target[formatAt:], "\x01\x01")
		}
	}
	if count < len(target) {
		return count, io.EOF
	}
	return count, nil
}

func (h *handle) WriteAt(data []byte, offset int64) (int, error) {
	if h.file == nil {
		if err := h.resize(max(offset+int64(len(data)), int64(len(h.store.content)))); err != nil {
			return 0, err
		}
		return copy(h.store.content[offset:], data), nil
	}
	page := string(data)
	if h.isWAL && offset == 0 && len(page) >= formatEnd {
		page = page[:formatAt] + "\x02\x02" + page[formatEnd:]
	}
	return len(data), h.write(func() *hostfs.Error { return h.file.WriteAt(page, offset) })
}

func (h *handle) resize(size int64) error {
	if size >= h.storage.pool.thread.MemoryLimit()/2 {
		h.storage.pool.current.fileError = &hostfs.Error{Errno: hostfs.ENOSPC, Reason: "A journal or a temporary file has outgrown the memory limit"}
		return sqlite3.FULL
	}
	kept := h.store.content[:min(size, int64(len(h.store.content)))]
	h.store.content = append(kept, make([]byte, int(size)-len(kept))...)
	return nil
}

func (h *handle) Truncate(size int64) error {
	if h.file == nil {
		return h.resize(size)
	}
	return h.write(func() *hostfs.Error { return h.file.Truncate(size) })
}

func (h *handle) Size() (size int64, err error) {
	if h.file == nil {
		return int64(len(h.store.content)), nil
	}
	err = h.write(func() *hostfs.Error {
		info, failure := h.file.Stat()
		size = info.Size
		return failure
	})
	return size, err
}

func (h *handle) Sync(vfs.SyncFlag) error { return h.SyncSuper("") }

// SyncSuper is called at each commit, even when syncing is turned off.
func (h *handle) SyncSuper(string) error {
	if h.file == nil {
		return nil
	}
	return h.write(h.file.Flush)
}

func (h *handle) Close() (err error) {
	h.storage.forgetStale(h.name)
	h.store.handles = without(h.store.handles, h)
	if len(h.store.handles) == 0 && h.isDatabase && h.storage.stores[h.name] == h.store {
		delete(h.storage.stores, h.name)
	}
	if h.file != nil {
		err = h.write(h.file.Close)
	}
	return err
}

// strongestOther returns the strongest lock that another connection holds.
func (h *handle) strongestOther() (level vfs.LockLevel) {
	for _, other := range h.store.handles {
		if other != h {
			level = max(level, other.lock)
		}
	}
	return level
}

func (h *handle) Lock(level vfs.LockLevel) error {
	if h.check() != nil {
		return h.storage.ask(h.check)
	}
	blocker := [...]vfs.LockLevel{vfs.LOCK_SHARED: vfs.LOCK_PENDING, vfs.LOCK_RESERVED: vfs.LOCK_RESERVED, vfs.LOCK_EXCLUSIVE: vfs.LOCK_SHARED}[level]
	if level > h.lock && h.strongestOther() >= blocker {
		if h.storage.pool.sweep(); h.strongestOther() >= blocker {
			return sqlite3.BUSY
		}
	}
	h.lock = max(h.lock, level)
	return nil
}

func (h *handle) Unlock(level vfs.LockLevel) error {
	h.lock = min(h.lock, level)
	return nil
}

func (h *handle) CheckReservedLock() (bool, error) {
	return max(h.lock, h.strongestOther()) >= vfs.LOCK_RESERVED, nil
}

func (*handle) SectorSize() int { return 512 }

func (*handle) DeviceCharacteristics() vfs.DeviceCharacteristic {
	return vfs.IOCAP_POWERSAFE_OVERWRITE | vfs.IOCAP_SAFE_APPEND | vfs.IOCAP_SEQUENTIAL
}

var _ vfs.FileSync = (*handle)(nil)
