package worker

import "github.com/periscope/periscope/sandbox/internal/engine"

func (c *codec) tape(tape *engine.Tape) {
	c.bytes(&tape.Readings)
	number(c, &tape.StopTick)
	reason, witness := int64(tape.StopReason), int64(tape.Witness)
	number(c, &reason)
	number(c, &witness)
	c.text(&tape.Flaw)
	if count := c.count(len(tape.Refusals), engine.MaxRefusals); c.isReading {
		tape.StopReason, tape.Witness = engine.Stop(reason), uint32(witness)
		tape.Refusals = make([]engine.Refusal, count)
	}
	for i := range tape.Refusals {
		refusal := &tape.Refusals[i]
		c.text(&refusal.What)
		c.text(&refusal.Reason)
		c.flag(&refusal.IsUngranted)
		number(c, &refusal.At)
	}
}
