package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
	"github.com/spf13/cobra"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/bridge/journal"
	"github.com/periscope/periscope/sandbox"
)

// journalFile is the file of --journal. A session's first lines, with all that it resumes, go to a draft beside it,
// which then takes its name. So whenever the host is killed, the name holds a journal that resumes.
type journalFile struct {
	recordingFile
	// path is where the draft goes, or empty if the file is a device or a pipe.
	path string
	// replaced is the file that the draft takes the place of, or nil.
	replaced fs.FileInfo
	locks    []*flock.Flock
}

var errJournalInUse = errors.New("another session is writing it; end that, or name another file")

// lock keeps a second host from replacing the file, after which this one's lines would go nowhere.
// Windows replaces no open file anyway, and its locks would stop readers.
func (j *journalFile) lock(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	lock := flock.New(path, flock.SetFlag(os.O_RDWR))
	j.locks = append(j.locks, lock)
	// A file system without locks still keeps a journal.
	if isLocked, err := lock.TryLock(); err == nil && !isLocked {
		return errJournalInUse
	}
	return nil
}

func (j *journalFile) create(path, resumePath string) (err error) {
	existing, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !existing.Mode().IsRegular():
		j.file, err = os.OpenFile(path, os.O_WRONLY, 0)
		return err
	default:
		if resumed, err := os.Stat(resumePath); existing.Size() > 0 && (err != nil || !os.SameFile(existing, resumed)) {
			return takenError(path)
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
		if err := j.lock(path); err != nil {
			return err
		}
	}
	// Only its owner can read a temporary file, as befits what snippets saw.
	j.path, j.replaced = path, existing
	if j.file, err = os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*"); err != nil {
		return err
	}
	return j.lock(j.file.Name())
}

// takenError keeps a journal too: it may be all that is left of a session, whose --resume was forgotten.
func takenError(path string) error {
	if file, err := os.Open(path); err == nil {
		defer file.Close()
		if head, _ := io.ReadAll(io.LimitReader(decoded(file), 256)); bytes.Contains(head, []byte(`"periscope_journal"`)) {
			return errors.New("it holds a session; go on with that by adding --resume, or remove it")
		}
	}
	return errors.New("it exists and is not a journal; remove it or choose another name")
}

// publish gives the draft its name. Windows renames no open file.
func (j *journalFile) publish() (err error) {
	if j.path == "" {
		return nil
	}
	if now, err := os.Stat(j.path); err == nil && !os.SameFile(now, j.replaced) {
		return errJournalInUse
	}
	if err = cmp.Or(j.file.Sync(), j.file.Close()); err == nil {
		err = os.Rename(j.file.Name(), j.path)
	}
	if err == nil {
		j.file, err = os.OpenFile(j.path, os.O_WRONLY|os.O_APPEND, 0)
		j.path = ""
	}
	return err
}

func (j *journalFile) close() error {
	for _, lock := range j.locks {
		defer lock.Close()
	}
	if j.file == nil {
		return nil
	}
	err := cmp.Or(j.err, j.file.Close())
	if j.path != "" {
		_ = os.Remove(j.file.Name()) // Why it was never published is the error that matters.
		return nil
	}
	return err
}

// firstSession starts the one session of a command, or resumes it, and then the files that it writes.
func (o *opener) firstSession(host *bridge.Host) (session *bridge.Session, err error) {
	if o.journalPath != "" {
		if err := o.journal.create(o.journalPath, o.resumePath); err != nil {
			return nil, fileError("keep a journal in", o.journalPath, err)
		}
	}
	if o.resumePath == "" {
		session, err = host.NewSession()
	} else {
		session, err = resume(host, o.resumePath)
	}
	// If the rest fails the process ends, and closing the session would only empty an earlier patch.
	if err == nil {
		err = o.startRecording()
	}
	if err != nil {
		return nil, err
	}
	if err := o.journal.publish(); err != nil {
		return nil, fileError("keep a journal in", o.journalPath, err)
	}
	return session, nil
}

func resume(host *bridge.Host, path string) (*bridge.Session, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fileError("read", path, err)
	}
	defer file.Close()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	session, err := host.Restore(ctx, file)
	if err != nil {
		return nil, fmt.Errorf("can't resume %s: %w", path, err)
	}
	return session, nil
}

func readJournal(path string) (*journal.Journal, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fileError("read", path, err)
	}
	defer file.Close()
	read, err := journal.Read(file)
	if err != nil {
		return nil, fileError("read", path, err)
	}
	for _, warning := range read.Warnings {
		warn(os.Stderr, fmt.Sprintf("%s: %s", path, warning))
	}
	return read, nil
}

func rerunCommand() *cobra.Command {
	var most sandbox.Limits
	command := &cobra.Command{
		Use:   "rerun FILE",
		Short: "Run a journal again, and say where a result first differs",
		Long: "Run the snippets of a journal again, with no workspace, network or tool, and compare their results.\n" +
			"The exit status is 1 if one differs.",
		Example: "  periscope script --journal run.jsonl experiment.py\n  periscope rerun run.jsonl",
		Args:    arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			past, err := readJournal(args[0])
			if err != nil {
				return err
			}
			same, err := bridge.Rerun(command.Context(), past, most)
			if errors.Is(err, bridge.ErrInexact) {
				_, err = fmt.Printf("Same: %s. Then %s\n", plural(same, "snippet"), printable(err.Error()))
				return cmp.Or[error](err, exitException)
			} else if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			_, err = fmt.Printf("Same: %s.\n", plural(same, "snippet"))
			return err
		},
	}
	command.Flags().Func("timeout", "give each snippet four times `DURATION` (default 30s)", func(text string) (err error) {
		most.Timeout, err = parseDuration(text)
		return err
	})
	command.Flags().Func("memory", "take a journal whose memory limit is up to `SIZE` (default 256MiB)", func(text string) (err error) {
		most.Memory, err = parseMemory(text)
		return err
	})
	return command
}
