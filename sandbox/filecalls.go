package sandbox

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/periscope/periscope/sandbox/internal/clip"
	"github.com/periscope/periscope/sandbox/internal/vfs"
	"github.com/periscope/periscope/sandbox/internal/worker"
)

// finalWriteTime is the least time for a call that must go through although its snippet is stopped.
const finalWriteTime = time.Second

// deadlineSlack covers the time that a request spends on its way.
const deadlineSlack = 50 * time.Millisecond

// fileCalls runs the file calls of one snippet, on the goroutine that received them: the snippet
// waits for each, and a second goroutine would double the cost of the trip.
type fileCalls struct {
	ctx         context.Context
	files       FileSystem // or nil
	timed       context.Context
	cancelTimed context.CancelFunc
	deadline    time.Time
	// listing is the folder at listed, whose pieces are still being fetched.
	listing []FileInfo
	listed  string
}

// FileLayout is nil if there is no file system.
func (f *fileCalls) FileLayout() *vfs.Layout {
	if f.files == nil {
		return nil
	}
	return new(f.files.Layout())
}

// CallFile answers a request. Its error describes one that no interpreter makes.
func (f *fileCalls) CallFile(request vfs.Request) (vfs.Answer, error) {
	switch err := request.Check(); {
	case f.files == nil:
		return vfs.Answer{}, errors.New("a file call, with no file system granted")
	case err != nil:
		return vfs.Answer{}, err
	case (request.Op == vfs.List || request.Op == vfs.ListNames) && request.Offset > 0 && (request.Path != f.listed || request.Offset > int64(len(f.listing))):
		return vfs.Answer{}, errors.New("a call for the rest of a listing that it had not begun")
	}
	ctx := f.within(request.TimeLeft)
	if request.IsFinal {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(f.ctx), max(request.TimeLeft, finalWriteTime))
		defer cancel()
	}
	answer, err := f.perform(ctx, request)
	if err != nil {
		return vfs.Answer{Error: fileError(ctx, err)}, nil
	}
	return answer, nil
}

// within returns a context that ends with the snippet's time. It serves many calls, since starting a timer wakes a thread.
func (f *fileCalls) within(timeLeft time.Duration) context.Context {
	if due := time.Now().Add(timeLeft); f.timed == nil || due.After(f.deadline) {
		f.endFileCalls()
		f.deadline = due.Add(deadlineSlack)
		f.timed, f.cancelTimed = context.WithDeadline(f.ctx, f.deadline)
	}
	return f.timed
}

func (f *fileCalls) endFileCalls() {
	if f.cancelTimed != nil {
		f.cancelTimed()
	}
}

func (f *fileCalls) perform(ctx context.Context, request vfs.Request) (answer vfs.Answer, err error) {
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("the file system panicked: %v", problem)
		}
	}()
	switch request.Op {
	case vfs.Stat, vfs.Lstat:
		answer.Info, err = f.files.Stat(ctx, request.Path, request.Op == vfs.Stat)
	case vfs.List:
		return f.list(ctx, f.files.ReadDir, request.Path, int(request.Offset))
	case vfs.ListNames:
		return f.list(ctx, f.files.ReadNames, request.Path, int(request.Offset))
	case vfs.Read:
		answer.Data, answer.Info, err = f.files.Read(ctx, request.Path, request.Offset, request.Most)
		answer.Data = answer.Data[:min(len(answer.Data), request.Most)]
	default:
		err = f.files.Change(ctx, request.Change)
	}
	return answer, err
}

func (f *fileCalls) list(ctx context.Context, read func(context.Context, string) ([]FileInfo, error), path string, from int) (answer vfs.Answer, err error) {
	if from == 0 {
		if f.listing, err = read(ctx, path); err != nil {
			f.listing = nil
			return answer, err
		}
		f.listed = path
	}
	end := min(from+vfs.MaxEntries, len(f.listing))
	if answer.Entries, answer.HasMore = f.listing[from:end], end < len(f.listing); !answer.HasMore {
		f.listing = nil
	}
	return answer, nil
}

func fileError(ctx context.Context, err error) *vfs.Error {
	failure := vfs.Error{Errno: vfs.EIO, Reason: err.Error()}
	if known, ok := errors.AsType[*FileError](err); ok && known != nil {
		failure = *known
	} else if ctx.Err() != nil {
		return &vfs.Error{Errno: vfs.EINTR}
	}
	failure.Reason, _ = clip.Text(worker.ValidText(failure.Reason), maxErrorText)
	return &failure
}
