package json

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/periscope/periscope/sandbox/internal/files"
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/formatspec"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

// style is an encoder's options.
type style struct {
	itemSeparator, keySeparator, indent                   string
	isIndented, isASCII, isSorted                         bool
	allowsNaN, checksCycles, skipsKeys, requiresPlainKeys bool
	takesPaths                                            bool
	// fallback turns an object that JSON lacks into one that it has. It may be nil.
	fallback o.Value
}

// writer encodes one value.
type writer struct {
	style
	t      *o.Thread
	output []byte
	depth  int
	open   []o.Value
	// cuts, kept only if isChunked, holds where each of iterencode's chunks ends.
	cuts      []int
	isChunked bool
}

func (w *writer) encode(v o.Value) string {
	w.value(v)
	return w.text()
}

func (w *writer) text() string { return o.TextOf(w.output) }

func (w *writer) grow(size int) {
	if size > cap(w.output)-len(w.output) {
		w.t.Reserve(len(w.output)+size, 1)
		w.output = slices.Grow(w.output, max(size, min(len(w.output), 8<<20), 64))
	}
}

func (w *writer) add(text string) {
	w.grow(len(text))
	w.output = append(w.output, text...)
}

func (w *writer) cut() {
	if w.isChunked && (len(w.cuts) == 0 || w.cuts[len(w.cuts)-1] < len(w.output)) {
		w.t.Reserve(len(w.cuts), 8)
		w.cuts = append(w.cuts, len(w.output))
	}
}

func (w *writer) chunk(text string) {
	w.add(text)
	w.cut()
}

func (w *writer) value(v o.Value) {
	if !w.scalar(v) {
		w.cut()
		w.composite(v)
	}
	w.cut()
}

// scalar writes v and reports true, unless v is a container or foreign to JSON.
func (w *writer) scalar(v o.Value) bool {
	switch v := o.Unwrap(v).(type) {
	case *o.Str:
		w.quote(v.String())
	case o.Int:
		w.grow(20)
		w.output = strconv.AppendInt(w.output, int64(v), 10)
	case o.Float:
		w.float(float64(v))
	case o.Bool:
		w.add(strconv.FormatBool(bool(v)))
	case *o.BigInt:
		w.add(w.t.Repr(v))
	default:
		if !o.IsNone(v) {
			return false
		}
		w.add("null")
	}
	return true
}

func (w *writer) float(f float64) {
	switch {
	case math.Abs(f) <= math.MaxFloat64:
		w.add(formatspec.FloatRepr(f))
	case !w.allowsNaN:
		panic(o.ValueError.Errorf("Out of range float values are not JSON compliant: %s", formatspec.FloatRepr(f)))
	case f > 0:
		w.add("Infinity")
	case f < 0:
		w.add("-Infinity")
	default:
		w.add("NaN")
	}
}

func (w *writer) quote(text string) {
	w.add(`"`)
	start := 0
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c >= ' ' && c != '"' && c != '\\' && (c < 0x7f || !w.isASCII) {
			continue
		}
		w.t.Tick()
		w.add(text[start:i])
		r, size := wtf8.Decode(text[i:])
		w.escape(r)
		start = i + size
		i = start - 1
	}
	w.add(text[start:])
	w.add(`"`)
}

func (w *writer) escape(r rune) {
	const hex = "0123456789abcdef"
	w.grow(6)
	if r > 0xffff {
		high, low := utf16.EncodeRune(r)
		w.escape(high)
		w.escape(low)
	} else if i := strings.IndexRune("\"\\\b\f\n\r\t", r); i >= 0 {
		w.output = append(w.output, '\\', `"\bfnrt`[i])
	} else {
		w.output = append(w.output, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
	}
}

func (w *writer) composite(v o.Value) {
	w.t.Enter(" while encoding a JSON object")
	if w.checksCycles && slices.ContainsFunc(w.open, func(outer o.Value) bool { return o.Is(outer, v) }) {
		panic(o.ValueError.Errorf("Circular reference detected"))
	}
	w.open = append(w.open, v)
	switch container := v.(type) {
	case *o.List:
		w.array(&container.Items)
	case *o.Tuple:
		w.array(&container.Items)
	case *o.Dict:
		w.dict(container)
	default:
		w.other(v)
	}
	w.open = w.open[:len(w.open)-1]
	w.t.Leave()
}

func (w *writer) other(v o.Value) {
	switch {
	case o.IsInstance(v, o.ListClass) || o.IsInstance(v, o.TupleClass):
		items := w.t.Collect(v)
		w.array(&items)
	case o.IsInstance(v, o.DictClass):
		w.pairs(w.t.Collect(w.t.CallMethod(v, "items")))
	case w.takesPaths && files.IsPathLike(v) && !o.IsInstance(v, o.BytesClass):
		w.value(files.FSPath(w.t, v))
	case w.fallback != nil:
		w.value(w.t.Call(w.fallback, v))
	default:
		panic(notSerializable(v))
	}
}

func notSerializable(v o.Value) *o.Exception {
	e := o.TypeError.Errorf("Object of type %s is not JSON serializable", o.ClassOf(v).Name)
	e.Subject = v
	return e
}

func (w *writer) newLine() {
	if w.isIndented {
		w.add("\n")
		for range w.depth {
			w.add(w.indent)
		}
	}
}

func (w *writer) close(bracket string) {
	w.depth--
	w.newLine()
	w.cut()
	w.add(bracket)
}

// array takes a pointer because the fallback may change the list.
func (w *writer) array(items *[]o.Value) {
	if len(*items) == 0 {
		w.add("[]")
		return
	}
	w.add("[")
	w.depth++
	for i := 0; i < len(*items); i++ {
		if w.t.Tick(); i > 0 {
			w.add(w.itemSeparator)
		}
		w.newLine()
		w.value((*items)[i])
	}
	w.close("]")
}

func (w *writer) dict(dict *o.Dict) {
	if w.isSorted || dict.Len() == 0 {
		w.t.Reserve(dict.Len(), 5*o.ValueSize)
		pairs := make([]o.Value, 0, dict.Len())
		for key, value := range dict.All() {
			pairs = append(pairs, o.NewTuple(key, value))
		}
		w.pairs(pairs)
		return
	}
	isFirst := w.openObject()
	for key, value, next := dict.Next(0); key != nil; key, value, next = dict.Next(next) {
		isFirst = !w.member(key, value, isFirst) && isFirst
	}
	w.close("}")
}

func (w *writer) pairs(pairs []o.Value) {
	if len(pairs) == 0 {
		w.add("{}")
		return
	}
	if w.isSorted {
		list := o.NewList(pairs)
		w.t.CallMethod(list, "sort")
		pairs = list.Items
	}
	isFirst := w.openObject()
	for _, item := range pairs {
		pair, ok := o.As[*o.Tuple](item)
		if !ok || len(pair.Items) != 2 {
			panic(o.ValueError.Errorf("items must return 2-tuples"))
		}
		isFirst = !w.member(pair.Items[0], pair.Items[1], isFirst) && isFirst
	}
	w.close("}")
}

func (w *writer) openObject() (isFirst bool) {
	w.chunk("{")
	w.depth++
	w.newLine()
	w.cut()
	return true
}

// member reports false if it skipped the key.
func (w *writer) member(key, value o.Value, isFirst bool) bool {
	w.t.Tick()
	name, isText := o.As[*o.Str](key)
	if !isText && !w.acceptsKey(key) {
		return false
	}
	if !isFirst {
		w.add(w.itemSeparator)
		w.newLine()
		w.cut()
	}
	if isText {
		w.quote(name.String())
	} else {
		w.add(`"`)
		w.scalar(key)
		w.add(`"`)
	}
	w.cut()
	w.chunk(w.keySeparator)
	w.value(value)
	return true
}

func (w *writer) acceptsKey(key o.Value) bool {
	if w.requiresPlainKeys {
		panic(o.TypeError.Errorf("keys must be str, not %s", o.TypeName(key)))
	}
	if _, isFloat := o.As[o.Float](key); isFloat || o.AsInt(key) != nil || o.IsNone(key) {
		return true
	}
	if !w.skipsKeys {
		panic(o.TypeError.Errorf("keys must be str, int, float, bool or None, not %s", o.TypeName(key)))
	}
	return false
}
