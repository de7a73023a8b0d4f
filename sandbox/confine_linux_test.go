package sandbox

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/periscope/periscope/sandbox/internal/worker"
)

func playSystemRole(role string) {
	switch role {
	case "no-seccomp": // as in a container that forbids it
		err := seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Flag: seccomp.FilterFlagTSync, Policy: seccomp.Policy{
			DefaultAction: seccomp.ActionAllow,
			Syscalls:      []seccomp.SyscallGroup{{Action: seccomp.ActionErrno, Names: []string{"seccomp"}}},
		}})
		if err != nil {
			panic(err)
		}
		serveStandIn()
	case "host": // prints the pid of a worker that then hangs
		session, err := NewSession(Config{WorkerPath: os.Args[1]})
		if err != nil {
			panic(err)
		}
		result, _ := session.Run(context.Background(), "pid")
		_, err = session.Run(context.Background(), "hang x", Stream(onOutput(func() { fmt.Println(*result.Value) }), nil))
		panic(err)
	}
}

// doSystemCommand tries what a snippet that had escaped the interpreter might.
func doSystemCommand(command, argument string) string {
	number, _ := strconv.Atoi(argument)
	var err error
	switch command {
	case "open":
		_, err = os.ReadFile(argument)
	case "create":
		err = os.WriteFile(argument, nil, 0o600)
	case "socket":
		var fd int
		if fd, err = unix.Socket(unix.AF_INET, unix.SOCK_STREAM, 0); err == nil {
			unix.Close(fd)
		}
	case "spawn":
		var pid int
		if pid, err = syscall.ForkExec(argument, []string{"stranger"}, nil); err == nil {
			_, err = unix.Wait4(pid, nil, 0, nil)
		}
	case "fork": // The flags are invalid, so a kernel that looks at them makes no process.
		if _, _, errno := unix.RawSyscall(unix.SYS_CLONE, unix.CLONE_SIGHAND, 0, 0); errno != unix.EINVAL {
			err = errno
		}
	case "exec":
		if err = unix.Exec(argument, nil, nil); err == unix.ENOENT {
			err = nil
		}
	case "signal":
		err = unix.Tgkill(number, number, 0)
	case "fcntl":
		_, err = unix.FcntlInt(2, unix.F_GETOWN, 0)
	case "read-descriptor":
		_, err = unix.Read(number, nil)
	case "threads":
		var all, each sync.WaitGroup
		each.Add(number)
		for range number {
			all.Go(func() { runtime.LockOSThread(); each.Done(); each.Wait() })
		}
		all.Wait()
	}
	return fmt.Sprint(err)
}

func skipWithoutSeccomp(t *testing.T) {
	if !seccomp.Supported() || runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		t.Skip("this system has no seccomp for a worker")
	}
}

// figureOf reads a line such as "VmRSS: 12 kB" from a file of /proc.
func figureOf(t testing.TB, pid int, file, name string) int {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, file))
	require.NoError(t, err)
	_, rest, _ := strings.Cut(string(text), name+":")
	var figure int
	_, err = fmt.Sscan(rest, &figure)
	require.NoError(t, err)
	return figure
}

func TestAConfinedWorkerReachesNothing(t *testing.T) {
	skipWithoutSeccomp(t)
	self, err := os.Executable()
	require.NoError(t, err)
	ownFile, err := filepath.Abs("confine_linux_test.go")
	require.NoError(t, err)
	confined := standInSession(t, Config{}, worker.DefaultGrace)
	free := standInSession(t, Config{InProcess: true}, worker.DefaultGrace)

	for _, attempt := range []string{
		"open " + ownFile, "create " + filepath.Join(t.TempDir(), "new"), "socket", "spawn " + self,
		"fork", "exec " + filepath.Join(t.TempDir(), "absent"), fmt.Sprint("signal ", os.Getpid()), "fcntl",
	} {
		assert.Contains(t, valueOf(t, confined, attempt), "operation not permitted", attempt)
		assert.Equal(t, "<nil>", valueOf(t, free, attempt), attempt)
	}
	assert.Equal(t, "<nil>", valueOf(t, confined, "threads 8"))
	assert.Equal(t, "<nil>", valueOf(t, confined, fmt.Sprint("signal ", pidOf(t, confined))))

	layers, err := confined.Layers(t.Context())
	require.NoError(t, err)
	require.Len(t, layers, 7)
	for _, layer := range layers {
		assert.True(t, layer.IsActive, layer)
	}
}

func TestAMissingSeccompIsNeverSilent(t *testing.T) {
	skipWithoutSeccomp(t)
	session := standInSession(t, Config{WorkerPath: programFor(t, "no-seccomp")}, worker.DefaultGrace)
	layers, err := session.Layers(t.Context())
	require.NoError(t, err)
	assert.Contains(t, layers, Layer{Name: "seccomp", Detail: "failed loading seccomp filter: operation not permitted"})
	assert.Equal(t, []string{"the worker runs without its seccomp layer: failed loading seccomp filter: operation not permitted"},
		run(t, session, "held").Warnings)
	assert.Empty(t, run(t, session, "held").Warnings)
}

func TestAWorkerClosesInheritedDescriptors(t *testing.T) {
	file, err := os.Open("confine_linux_test.go")
	require.NoError(t, err)
	defer file.Close()
	leaky, err := unix.FcntlInt(file.Fd(), unix.F_DUPFD, 200)
	require.NoError(t, err)
	defer unix.Close(leaky)

	attempt := fmt.Sprint("read-descriptor ", leaky)
	require.Equal(t, "<nil>", valueOf(t, standInSession(t, Config{InProcess: true}, worker.DefaultGrace), attempt))
	assert.Equal(t, "bad file descriptor", valueOf(t, standInSession(t, Config{}, worker.DefaultGrace), attempt))
}

func TestTheAddressSpaceIsLimited(t *testing.T) {
	session := standInSession(t, Config{}, worker.DefaultGrace)
	var limit unix.Rlimit
	pid := pidOf(t, session)
	require.NoError(t, unix.Prlimit(pid, unix.RLIMIT_AS, nil, &limit))
	assert.Less(t, limit.Max, uint64(figureOf(t, pid, "status", "VmSize"))<<10+8<<30)
	requireLost(t, session, run(t, session, "keep 1\nprint before\nallocate-all"), StatusLimit, "MemoryLimit")
}

func TestAWorkerDiesWithItsHost(t *testing.T) {
	host := exec.Command(programFor(t, "host"), programFor(t, "stand-in"))
	stdout, err := host.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, host.Start())
	var pid int
	_, scanError := fmt.Fscanln(bufio.NewReader(stdout), &pid)
	require.NoError(t, host.Process.Kill())
	require.Error(t, host.Wait())
	require.NoError(t, scanError)

	assert.Eventually(t, func() bool {
		// An orphan's zombie is for init to reap.
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		return err != nil || strings.Contains(string(status), "zombie")
	}, 20*time.Second, 5*time.Millisecond)
}

func TestSessionsLeaveNothingBehind(t *testing.T) {
	descriptors := func() int {
		entries, err := os.ReadDir("/proc/self/fd")
		require.NoError(t, err)
		return len(entries)
	}
	before, goroutines := descriptors(), runtime.NumGoroutine()
	for range 10 {
		session := standInSession(t, Config{}, worker.DefaultGrace)
		first := pidOf(t, session)
		require.True(t, run(t, session, "panic").IsStateLost)
		second := pidOf(t, session)
		require.NoError(t, session.Close())
		assert.NoDirExists(t, fmt.Sprint("/proc/", first))
		assert.NoDirExists(t, fmt.Sprint("/proc/", second))
		require.NoError(t, standInSession(t, Config{}, worker.DefaultGrace).Close())
	}
	assert.LessOrEqual(t, descriptors(), before)
	assert.Eventually(t, func() bool { return runtime.NumGoroutine() <= goroutines+2 }, 10*time.Second, time.Millisecond)
}

func TestAForgottenSessionsWorkerExits(t *testing.T) {
	session, err := NewSession(Config{WorkerPath: programFor(t, "stand-in")})
	require.NoError(t, err)
	folder := fmt.Sprint("/proc/", pidOf(t, session))
	assert.Eventually(t, func() bool {
		runtime.GC()
		_, err := os.Stat(folder)
		return err != nil
	}, 20*time.Second, 10*time.Millisecond)
}

func TestPrintsAreBatched(t *testing.T) {
	session := standInSession(t, Config{}, worker.DefaultGrace)
	pid := pidOf(t, session)
	if _, err := os.Stat(fmt.Sprintf("/proc/%d/io", pid)); err != nil {
		t.Skip("this kernel counts no system calls")
	}
	valueOf(t, session, "lines 1000000")
	assert.Less(t, figureOf(t, pid, "io", "syscw"), 50_000)
}

func TestAnIdleWorkerGivesMemoryBackAndSleeps(t *testing.T) {
	session := standInSession(t, Config{}, worker.DefaultGrace)
	pid := pidOf(t, session)
	valueOf(t, session, "keep 100")
	full := figureOf(t, pid, "status", "VmRSS")
	valueOf(t, session, "del")
	assert.Eventually(t, func() bool { return figureOf(t, pid, "status", "VmRSS") < full-90<<10 }, 20*time.Second, 50*time.Millisecond)

	switches := func() (total int) {
		threads, err := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
		require.NoError(t, err)
		for _, thread := range threads {
			total += figureOf(t, pid, "task/"+thread.Name()+"/status", "\nvoluntary_ctxt_switches")
		}
		return total
	}
	assert.Eventually(t, func() bool {
		before := switches()
		time.Sleep(200 * time.Millisecond)
		return switches() == before
	}, 20*time.Second, time.Millisecond)
}

func TestAnIdleWorkerUnmapsTheCodeThatStartedIt(t *testing.T) {
	session := standInSession(t, Config{}, worker.DefaultGrace)
	pid := pidOf(t, session)
	started := figureOf(t, pid, "status", "RssFile")
	assert.Eventually(t, func() bool { return figureOf(t, pid, "status", "RssFile") < started-512 }, 20*time.Second, 50*time.Millisecond)
	assert.Equal(t, pid, pidOf(t, session))
}
