package worker

import (
	"fmt"
	"os"
	"reflect"
	"strings"

	"golang.org/x/sys/unix"
)

// codeReleaser returns a function that unmaps the pages of the program's code until they next run.
// Initialising a large program touches megabytes of code that a worker never runs again.
func codeReleaser() (release func()) {
	here := reflect.ValueOf(codeReleaser).Pointer()
	maps, _ := os.ReadFile("/proc/self/maps") // Without it, the pages stay.
	for line := range strings.Lines(string(maps)) {
		var start, end uintptr
		var rights, offset, device, inode string
		if _, err := fmt.Sscanf(line, "%x-%x %s %s %s %s", &start, &end, &rights, &offset, &device, &inode); err != nil || start > here {
			break
		}
		// Only pages that a file backs come back as they were.
		if here < end && rights == "r-xp" && inode != "0" {
			return func() { _, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_DONTNEED) }
		}
	}
	return func() {}
}
