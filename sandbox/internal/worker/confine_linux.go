package worker

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"golang.org/x/sys/unix"
)

// nameProcess makes a worker started as /proc/self/exe show under the host's name, not as "exe".
func nameProcess() { _ = os.WriteFile("/proc/self/comm", []byte(filepath.Base(os.Args[0])), 0) }

// limitAddressSpace sets a backstop. Less than this kills snippets that are within their limit:
// the heap holds garbage and holes, and a stack needs half as much again while it doubles.
func limitAddressSpace(memory int64) (int64, error) {
	if err := unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{}); err != nil {
		return 0, fmt.Errorf("turning core dumps off: %w", err)
	}
	sizes, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return 0, err
	}
	var pages int64
	if _, err := fmt.Sscan(string(sizes), &pages); err != nil {
		return 0, fmt.Errorf("reading /proc/self/statm: %w", err)
	}
	var inherited unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_AS, &inherited); err != nil {
		return 0, fmt.Errorf("reading RLIMIT_AS: %w", err)
	}
	heapRoom := 4*memory + 512<<20
	wanted := pages*int64(os.Getpagesize()) + heapRoom + foreignRoom(heapRoom)
	size := min(uint64(wanted), inherited.Cur)
	if err := unix.Setrlimit(unix.RLIMIT_AS, &unix.Rlimit{Cur: size, Max: size}); err != nil {
		return 0, fmt.Errorf("setting RLIMIT_AS: %w", err)
	}
	return int64(size), nil
}

// allowedCalls is what Go's runtime needs. It lacks fcntl, whose F_SETOWN can signal other processes.
var allowedCalls = []string{
	"read", "write", "close", "futex", "nanosleep", "sched_yield", "restart_syscall", "exit", "exit_group",
	"mmap", "munmap", "madvise", "epoll_create1", "epoll_ctl", "epoll_pwait", "eventfd2",
	"rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigaltstack", "getpid", "gettid", "tgkill",
	"sched_getaffinity", "clock_gettime", "getrandom",
	// The C library's threads, in a program built with cgo or -race.
	"mprotect", "rseq", "set_robust_list", "clock_nanosleep",
}

// policies are stacked, and the strictest answer holds. Each has one test of arguments, and has it
// last: after such a test fails, the library compares that argument, not the call, with later rules.
func policies() []seccomp.Policy {
	when := func(name string, test seccomp.Operation, first uint64) []seccomp.NameWithConditions {
		return []seccomp.NameWithConditions{{Name: name, Conditions: seccomp.ArgumentConditions{{Operation: test, Value: first}}}}
	}
	return []seccomp.Policy{
		{DefaultAction: seccomp.ActionAllow, Syscalls: []seccomp.SyscallGroup{
			{Action: seccomp.ActionErrno, NamesWithCondtions: when("tgkill", seccomp.NotEqual, uint64(os.Getpid()))},
		}},
		{DefaultAction: seccomp.ActionErrno, Syscalls: []seccomp.SyscallGroup{
			{Action: seccomp.ActionAllow, Names: allowedCalls},
			// A filter cannot read clone3's flags. ENOSYS makes the C library use clone.
			{Action: seccomp.ActionErrno | seccomp.Action(unix.ENOSYS), Names: []string{"clone3"}},
			{Action: seccomp.ActionAllow, NamesWithCondtions: when("clone", seccomp.BitsSet, unix.CLONE_THREAD)},
		}},
	}
}

func filterSystemCalls() (refusals string, _ error) {
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		return "", errors.New("available on amd64 and arm64 only")
	}
	// no_new_privs must be set on the thread that installs the filter.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for _, policy := range policies() {
		if err := seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Flag: seccomp.FilterFlagTSync, Policy: policy}); err != nil {
			return "", err
		}
	}
	return tryFilter()
}

// tryFilter is needed because the kernel reports a thread that it could not filter with no error number.
// The arguments are null, so that without a filter each call fails too, but with another error.
func tryFilter() (refusals string, _ error) {
	var answers []string
	for _, call := range []struct {
		name   string
		number uintptr
	}{{"openat", unix.SYS_OPENAT}, {"socket", unix.SYS_SOCKET}, {"execve", unix.SYS_EXECVE}} {
		_, _, errno := unix.RawSyscall(call.number, 0, 0, 0)
		if errno != unix.EPERM {
			return "", errors.New("the filter was accepted, but has no effect")
		}
		answers = append(answers, call.name+": "+unix.ErrnoName(errno))
	}
	return strings.Join(answers, ", "), nil
}

// foreignRoom is the address space that is not Go's, in a program built with cgo or -race.
func foreignRoom(heapRoom int64) int64 {
	var room int64
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range build.Settings {
			switch setting.Key + "=" + setting.Value {
			case "CGO_ENABLED=1":
				room += 16 * (8 + 64) << 20 // 16 threads, each with a stack and a malloc arena
			case "-race=true":
				room += 3 * heapRoom // the detector's shadow of the heap
			}
		}
	}
	return room
}
