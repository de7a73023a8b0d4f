package bridge

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/periscope/periscope/bridge/journal"
	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
)

// keeper writes one session's journal, to memory, to Options.Journal, or to both. Its methods do nothing if it is nil.
type keeper struct {
	header  journal.Header
	secrets secrets

	mu     sync.Mutex
	writer *journal.Writer
	file   io.Writer // or nil
	// fileErr ends the writing of file, and memoryErr that of memory.
	fileErr, memoryErr error
	// memory is in pieces, so that growing copies nothing.
	memory [][]byte
	size   int64
	room   int64
	// draft is the running snippet's record, or nil.
	draft *draft
	// layout is the last that was written.
	layout journal.Layout
	// reads and isRenewed have happened to the view since the last snippet's line.
	reads     []view.Reading
	isRenewed bool
}

var errNoJournal = errors.New("the session keeps no journal in memory; Options.MaxJournal, or --max-journal, gives it room")

func (h *Host) newHeader() journal.Header {
	limits, advice := h.limits(), h.table.Advice()
	header := journal.Header{
		Started: time.Now().UTC(), Capabilities: h.capabilityNames(), Advice: journal.Advice(advice),
		Limits: journal.Limits{TimeoutMS: limits.Timeout.Milliseconds(), Memory: limits.Memory, MaxOutput: limits.MaxOutput},
		Seed:   h.options.Seed, Now: h.options.Now, Inputs: maps.Clone(h.options.Inputs),
	}
	for _, glob := range h.options.Hide {
		header.Hide = append(header.Hide, view.Text(glob))
	}
	for _, function := range h.table.Extras() {
		header.Functions = append(header.Functions, journal.Function{Name: function.Name, Kind: function.Kind, Doc: function.Doc})
	}
	return header
}

func (h *Host) capabilityNames() []string {
	names := []string{}
	for _, capability := range h.granted {
		names = append(names, string(capability))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// startJournal writes the header, and the entries of the journal that the session was restored from.
func (s *Session) startJournal(header journal.Header, earlier []journal.Entry) error {
	h, k := s.host, s.keeper
	if k == nil {
		return nil
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.header, k.room, k.secrets = header, h.options.MaxJournal, exaKeys(os.Getenv); k.room <= 0 {
		k.memoryErr = errNoJournal
	}
	if h.isJournalTaken.CompareAndSwap(false, true) {
		k.file = h.options.Journal
	}
	if k.writer = journal.NewWriter(k); len(k.secrets) > 0 {
		k.writer.Redact = k.secrets.redact
	}
	k.fail(k.writer.WriteHeader(header))
	for _, entry := range earlier {
		k.fail(k.writer.Write(entry))
	}
	k.reads = nil
	return k.fileErr
}

// Write takes a line from the writer.
func (k *keeper) Write(line []byte) (int, error) {
	const pieceBytes = 64 << 10
	if k.size += int64(len(line)); k.memoryErr == nil && k.size > k.room {
		k.memory, k.memoryErr = nil, fmt.Errorf("the session's journal has outgrown its limit of %d bytes; --max-journal raises that", k.room)
	}
	switch last := len(k.memory) - 1; {
	case k.memoryErr != nil:
	case last >= 0 && len(line) <= cap(k.memory[last])-len(k.memory[last]):
		k.memory[last] = append(k.memory[last], line...)
	default:
		k.memory = append(k.memory, append(make([]byte, 0, max(int64(len(line)), min(k.size, pieceBytes))), line...))
	}
	if k.file != nil && k.fileErr == nil {
		if _, err := k.file.Write(line); err != nil {
			k.fileErr = fmt.Errorf("the journal is incomplete: %w", err)
		}
	}
	return len(line), nil
}

// fail ends a journal that lacks a line, and so would restore another session.
func (k *keeper) fail(err error) {
	if err == nil {
		return
	}
	if k.memory, k.memoryErr = nil, fmt.Errorf("the journal is incomplete: %w", err); k.file != nil {
		k.fileErr = k.memoryErr
	}
}

func (k *keeper) hasReader() bool { return k.memoryErr == nil || k.file != nil && k.fileErr == nil }

func (k *keeper) write(began time.Time, entry journal.Entry) {
	if k.hasReader() {
		entry.AtUS = began.Sub(k.header.Started).Microseconds()
		k.fail(k.writer.Write(entry))
	}
}

func (k *keeper) save() ([]byte, error) {
	if k == nil {
		return nil, errNoJournal
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	return bytes.Join(k.memory, nil), k.memoryErr
}

func (k *keeper) noteCommand(command journal.Command, err error) {
	if k == nil {
		return
	}
	if err != nil {
		command.Edits, command.Error = nil, err.Error()
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.write(time.Now(), journal.Entry{Command: &command})
}

func (k *keeper) noteRead(read view.Reading) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.hasReader() {
		k.reads = append(k.reads, read)
	}
}

func (k *keeper) noteRenewal() {
	if k != nil {
		k.mu.Lock()
		defer k.mu.Unlock()
		k.isRenewed = true
	}
}

// noteEffect comes before the running snippet changes anything outside the session.
func (k *keeper) noteEffect() {
	if k == nil {
		return
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if d := k.draft; d != nil && !d.hasEffect {
		d.hasEffect = true
		k.write(d.began, journal.Entry{Begun: &journal.Begun{Source: d.Source}})
	}
}

// running is the record of the snippet that runs, or nil if none is made. Only that snippet's goroutine may ask.
func (k *keeper) running() *draft {
	if k == nil {
		return nil
	}
	return k.draft
}

// begin starts a snippet's record, unless the journal has ended.
func (k *keeper) begin(source string, layout journal.Layout) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if !k.hasReader() {
		return
	}
	d := &draft{began: time.Now(), secrets: k.secrets}
	d.Source, d.IsRenewed, k.isRenewed = source, k.isRenewed, false
	if d.layout = layout; !isSameLayout(d.layout, k.layout) {
		d.Layout = &d.layout
	}
	k.draft = d
}

// end writes the running snippet's line, unless it failed to run. Its error is a warning.
func (k *keeper) end(result sandbox.Result, runErr error) error {
	if k == nil {
		return nil
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	d := k.draft
	if k.draft = nil; d != nil && runErr == nil {
		d.finish(result)
		d.Reads, k.reads, k.layout = k.reads, nil, d.layout
		k.write(d.began, journal.Entry{Snippet: &d.Snippet})
	}
	return k.fileErr
}

func journalLayout(layout view.Layout, dir string, hasProject bool) journal.Layout {
	kept := journal.Layout{Root: view.Text(layout.Root), Dir: view.Text(dir), HasNoProject: !hasProject}
	for _, library := range layout.Libraries {
		kept.Libraries = append(kept.Libraries, view.Text(library))
	}
	return kept
}

func isSameLayout(a, b journal.Layout) bool {
	return a.Root == b.Root && a.Dir == b.Dir && a.HasNoProject == b.HasNoProject && slices.Equal(a.Libraries, b.Libraries)
}

func isSameJSON(a, b json.RawMessage) bool {
	var compactA, compactB bytes.Buffer
	return bytes.Equal(a, b) || json.Compact(&compactA, a) == nil && json.Compact(&compactB, b) == nil && bytes.Equal(compactA.Bytes(), compactB.Bytes())
}
