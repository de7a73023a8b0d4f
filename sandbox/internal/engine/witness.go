package engine

import (
	"hash/crc32"
	"math"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// witnessVariables sums up the variables of a snippet that was stopped. Its repeat is stopped after as many ticks, but
// a cache, or another release, could change what a tick is worth; this tells. It runs no Python.
func (env *environment) witnessVariables() {
	for name, value := range env.globals.All() {
		const valuesPerVariable = 200
		room := valuesPerVariable
		env.witnessValue(name, &room)
		env.witnessValue(value, &room)
	}
}

func (env *environment) witnessValue(value o.Value, room *int) {
	if *room--; *room < 0 {
		return
	}
	switch v := value.(type) {
	case o.Int:
		env.Witness(int64(v))
	case o.Float:
		env.Witness(int64(math.Float64bits(float64(v))))
	case o.Bool:
		env.Witness(map[o.Bool]int64{true: 1}[v])
	case *o.BigInt:
		env.witnessText(string(o.BigOf(v).Bytes()))
	case *o.Str:
		env.witnessText(v.String())
	case o.Bytes:
		env.witnessText(string(v))
	case *o.List:
		env.witnessItems(v.Items, room)
	case *o.Tuple:
		env.witnessItems(v.Items, room)
	case *o.Set:
		env.Witness(int64(v.Len()))
	case *o.Dict:
		env.Witness(int64(v.Len()))
		for _, item := range v.All() {
			if env.witnessValue(item, room); *room < 0 {
				break
			}
		}
	case *o.Instance:
		env.witnessValue(v.Payload, room)
	}
}

// witnessItems starts at the end, where a loop was at work.
func (env *environment) witnessItems(items []o.Value, room *int) {
	env.Witness(int64(len(items)))
	for i := len(items) - 1; i >= 0 && *room > 0; i-- {
		env.witnessValue(items[i], room)
	}
}

func (env *environment) witnessText(text string) {
	const tailBytes = 256
	env.Witness(int64(len(text)))
	env.Witness(int64(crc32.ChecksumIEEE([]byte(text[max(0, len(text)-tailBytes):]))))
}
