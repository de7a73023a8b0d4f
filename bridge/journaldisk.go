package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/periscope/periscope/bridge/journal"
	"github.com/periscope/periscope/facts/view"
	"github.com/periscope/periscope/sandbox"
)

// A journal holds what the disk answered, under scratch and the staged edits, which a repeat therefore makes again.
// Unlike a recording it asks the disk every time, so keeping one changes nothing that a snippet sees.

// journalDisk is the disk of a session that keeps a journal, or is being restored from one.
type journalDisk struct{ askedDisk }

func (d journalDisk) Read(ctx context.Context, full string, offset int64, most int) (data []byte, _ view.Info, err error) {
	answer, err := d.asker.ask(ctx, fileQuestion{readCall, full, offset, most}, func() (fileAnswer, error) {
		read, info, err := d.live.Read(ctx, full, offset, most)
		return readAnswer(read, info), err
	}, nil)
	data = append(append(data, answer.Base64...), answer.Text...)
	return data[:min(len(data), most)], answer.at(full), err
}

type askedQuestion struct {
	times  int
	answer fileAnswer
}

func (d *draft) ask(ctx context.Context, q fileQuestion, live func() (fileAnswer, error), _ func(*fileAnswer)) (fileAnswer, error) {
	const eintr, eio = 4, 5
	answer, err := live()
	if failure, isOfView := errors.AsType[*view.Error](err); isOfView {
		answer = fileAnswer{Failure: failure}
	} else if err != nil && ctx.Err() != nil {
		answer = fileAnswer{Failure: &view.Error{Errno: eintr}}
	} else if err != nil {
		answer = fileAnswer{Failure: &view.Error{Errno: eio, Reason: err.Error()}}
	}
	if d.Inexact == "" {
		d.noteAnswer(q, answer)
	}
	return answer, err
}

func (d *draft) noteAnswer(q fileQuestion, answer fileAnswer) {
	asked := d.asked[q]
	if asked == nil {
		if asked = new(askedQuestion); d.asked == nil {
			d.asked = map[fileQuestion]*askedQuestion{}
		}
		d.asked[q] = asked
	}
	if asked.times++; asked.times > 1 && reflect.DeepEqual(asked.answer, answer) {
		return
	}
	asked.answer = answer
	text, err := plainJSON(answer)
	switch {
	case err != nil:
		d.Inexact = err.Error()
	case d.secrets.areIn(answer.Base64):
		d.Inexact = journal.Redacted
	case d.hasRoom(len(q.path) + len(text)):
		question := journal.DiskQuestion{Op: strings.TrimPrefix(q.call, filePrefix), Path: view.Text(q.path), Offset: q.offset, Most: q.most}
		d.Disk = append(d.Disk, journal.DiskAnswer{DiskQuestion: question, After: asked.times - 1, Answer: text})
	}
}

func (d *draft) hasRoom(size int) bool {
	if d.diskBytes += size; d.diskBytes > sandbox.MaxTraceBytes {
		d.Inexact = fmt.Sprintf("what it learnt of files takes more than %d MiB", sandbox.MaxTraceBytes>>20)
		d.Disk, d.asked, d.Stamps = nil, nil, nil
	}
	return d.Inexact == ""
}

func (d *draft) stamp() time.Time {
	const stampBytes = 8
	now := time.Now().UnixNano()
	if d.hasRoom(stampBytes) {
		d.Stamps, d.lastStamp = append(d.Stamps, now-d.lastStamp), now
	}
	return time.Unix(0, now)
}

// pastDisk answers one snippet's questions from its record. It never asks the disk.
type pastDisk struct {
	questions map[fileQuestion]*pastQuestion
	stamps    []int64
	lastStamp int64
	// flaw is the first thing that the record could not answer.
	flaw string
}

type pastQuestion struct {
	askedQuestion
	later []journal.DiskAnswer
}

func newPastDisk(record *journal.Snippet) *pastDisk {
	p := &pastDisk{stamps: record.Stamps}
	if len(record.Disk) > 0 {
		p.questions = map[fileQuestion]*pastQuestion{}
	}
	for _, answer := range record.Disk {
		q := fileQuestion{filePrefix + answer.Op, string(answer.Path), answer.Offset, answer.Most}
		if p.questions[q] == nil {
			p.questions[q], answer.After = new(pastQuestion), 0
		}
		p.questions[q].later = append(p.questions[q].later, answer)
	}
	return p
}

func (p *pastDisk) ask(_ context.Context, q fileQuestion, _ func() (fileAnswer, error), _ func(*fileAnswer)) (fileAnswer, error) {
	past := p.questions[q]
	if past == nil {
		return fileAnswer{}, p.fail(fmt.Sprintf("it now makes a %s of %q", strings.TrimPrefix(q.call, filePrefix), q.path))
	}
	if len(past.later) > 0 && past.later[0].After <= past.times {
		past.answer = fileAnswer{}
		if json.Unmarshal(past.later[0].Answer, &past.answer) != nil {
			return fileAnswer{}, p.fail(fmt.Sprintf("its record of %q has the wrong form", q.path))
		}
		past.later = past.later[1:]
	}
	if past.times++; past.answer.Failure != nil {
		return past.answer, past.answer.Failure
	}
	return past.answer, nil
}

func (p *pastDisk) fail(flaw string) error {
	if p.flaw == "" {
		p.flaw = flaw
	}
	return errors.New(flaw)
}

func (p *pastDisk) stamp() time.Time {
	if len(p.stamps) == 0 {
		_ = p.fail("it now writes more than it did") // The restore ends once the snippet has.
	} else {
		p.lastStamp, p.stamps = p.lastStamp+p.stamps[0], p.stamps[1:]
	}
	return time.Unix(0, p.lastStamp)
}

// disk is what lies under the view that Python's file functions see.
func (s *Session) disk(live view.Disk) view.Disk {
	if s.past != nil {
		return journalDisk{askedDisk{s.past, nil}}
	}
	if s.host.player != nil || s.host.recorder != nil {
		live = recordedDisk{askedDisk{s.calls, live}, s.host}
	}
	if d := s.keeper.running(); d != nil {
		return journalDisk{askedDisk{d, live}}
	}
	return live
}

// stamp is the time of a write.
func (s *Session) stamp() time.Time {
	if s.past != nil {
		return s.past.stamp()
	}
	if d := s.keeper.running(); d != nil {
		return d.stamp()
	}
	return time.Now()
}
