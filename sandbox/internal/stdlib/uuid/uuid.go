// Package uuid is Python's uuid module.
package uuid

import (
	"bytes"
	"crypto/md5"
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"math/big"
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/random"
)

var class = o.NewClass("uuid.UUID")

type uuid [16]byte

func (*uuid) Type() *o.Type { return class.AsType() }

// variants is indexed by the count of leading ones in the ninth byte.
var variants = [...]struct{ name, text string }{
	{"RESERVED_NCS", "reserved for NCS compatibility"}, {"RFC_4122", "specified in RFC 4122"},
	{"RESERVED_MICROSOFT", "reserved for Microsoft compatibility"}, {"RESERVED_FUTURE", "reserved for future definition"},
}

var fields = [...]struct {
	name        string
	start, stop int
}{
	{"time_low", 0, 4}, {"time_mid", 4, 6}, {"time_hi_version", 6, 8},
	{"clock_seq_hi_variant", 8, 9}, {"clock_seq_low", 9, 10}, {"node", 10, 16},
}

func init() {
	o.RegisterModule("uuid", load)
	class.Define(define)
}

// clock is what uuid1 remembers.
type clock struct{ lastTime, node int64 }

func load(t *o.Thread, m *o.Module) {
	m.Classes(class)
	m.LazyFrom("_uuid_extras", "SafeUUID")
	// No system library makes UUIDs here. Programs that fake the clock look for one.
	m.Set("_generate_time_safe", o.None)
	m.Set("_UuidCreate", o.None)
	for _, variant := range variants {
		m.Set(variant.name, o.NewStr(variant.text))
	}
	for digit, name := range []string{0: "DNS", 1: "URL", 2: "OID", 4: "X500"} {
		if name != "" {
			m.Set("NAMESPACE_"+name, fromHex(t, o.NewStr(fmt.Sprintf("6ba7b81%d-9dad-11d1-80b4-00c04fd430c8", digit))))
		}
	}
	m.Func("def uuid4()", func(t *o.Thread, _ []o.Value) o.Value { return (*uuid)(random.Entropy(t, 16)).withVersion(4) })
	m.Func("def uuid3(namespace, name)", func(t *o.Thread, a []o.Value) o.Value {
		digest := uuid(md5.Sum(qualifiedName(t, a[0], a[1])))
		return digest.withVersion(3)
	})
	m.Func("def uuid5(namespace, name)", func(t *o.Thread, a []o.Value) o.Value {
		digest := sha1.Sum(qualifiedName(t, a[0], a[1]))
		return (*uuid)(digest[:16]).withVersion(5)
	})
	// The multicast bit marks a node as random, rather than a network address.
	c := &clock{node: number(random.Entropy(t, 6)) | 1<<40}
	m.Func("def getnode()", func(*o.Thread, []o.Value) o.Value { return o.Int(c.node) })
	m.Func("def uuid1(node=None, clock_seq=None)", c.next)
}

func (c *clock) next(t *o.Thread, a []o.Value) o.Value {
	const ticksFrom1582To1970 = 122192928000000000
	c.lastTime = max(c.lastTime+1, t.Env.Now().UnixNano()/100+ticksFrom1582To1970)
	node, sequence := a[0], o.Int(number(random.Entropy(t, 2)))
	if node == o.None {
		node = o.Int(c.node)
	}
	if a[1] != o.None {
		sequence = o.Int(t.Index(a[1]))
	}
	time := o.Int(c.lastTime)
	return fromFields(t, o.NewTuple(time&0xffffffff, time>>32&0xffff, time>>48&0xfff, sequence>>8&0xff, sequence&0xff, node)).withVersion(1)
}

func qualifiedName(t *o.Thread, namespace, name o.Value) []byte {
	if text, ok := o.As[*o.Str](name); ok {
		name = o.Bytes(text.String())
	}
	return []byte(o.BytesLike(t.Binary(o.Add, t.GetAttr(namespace, "bytes"), name)))
}

func number(data []byte) int64 { return new(big.Int).SetBytes(data).Int64() }

func (u *uuid) withVersion(version byte) *uuid {
	u[6], u[8] = u[6]&0x0f|version<<4, u[8]&0x3f|0x80
	return u
}

// swapped converts to or from bytes_le.
func (u uuid) swapped() *uuid {
	for _, field := range fields[:3] {
		slices.Reverse(u[field.start:field.stop])
	}
	return &u
}

func (u *uuid) variant() (ones int) {
	for ones < len(variants)-1 && u[8]<<ones >= 0x80 {
		ones++
	}
	return ones
}

func (u *uuid) integer() o.Value { return o.NewBigInt(new(big.Int).SetBytes(u[:])) }

func (u *uuid) String() string {
	return fmt.Sprintf("%x-%x-%x-%x-%x", u[:4], u[4:6], u[6:8], u[8:10], u[10:])
}

// fill writes an integer that must fit. subject starts the error's message.
func fill(t *o.Thread, place []byte, v o.Value, subject string) {
	n := o.BigOf(t.IndexValue(v))
	if n.Sign() < 0 || n.BitLen() > 8*len(place) {
		article := "a"
		if len(place) == 1 {
			article = "an"
		}
		panic(o.ValueError.Errorf("%s out of range (need %s %d-bit value)", subject, article, 8*len(place)))
	}
	n.FillBytes(place)
}

func fromInt(t *o.Thread, v o.Value) *uuid {
	u := new(uuid)
	fill(t, u[:], v, "int is")
	return u
}

func fromHex(t *o.Thread, v o.Value) *uuid {
	text := t.Str(t.CallMethod(v, "replace", o.NewStr("urn:"), o.EmptyStr))
	digits := o.NewStr(strings.ReplaceAll(strings.Trim(strings.ReplaceAll(text, "uuid:", ""), "{}"), "-", ""))
	if digits.Len() != 32 {
		panic(o.ValueError.Errorf("badly formed hexadecimal UUID string"))
	}
	return fromInt(t, t.Call(o.IntClass, digits, o.Int(16)))
}

func fromBytes(t *o.Thread, v o.Value, parameter string) *uuid {
	if t.Len(v) != 16 {
		panic(o.ValueError.Errorf("%s is not a 16-char string", parameter))
	}
	content, ok := o.As[o.Bytes](v)
	if !ok || len(content) != 16 {
		panic(o.AssertionError.Errorf("%s", t.Repr(v)))
	}
	return (*uuid)([]byte(content))
}

func fromFields(t *o.Thread, v o.Value) *uuid {
	if t.Len(v) != len(fields) {
		panic(o.ValueError.Errorf("fields is not a 6-tuple"))
	}
	u := new(uuid)
	for i, field := range fields {
		fill(t, u[field.start:field.stop], t.GetItem(v, o.Int(i)), fmt.Sprintf("field %d", i+1))
	}
	return u
}

func initialize(t *o.Thread, u *uuid, a []o.Value) o.Value {
	hexDigits, bigEndian, littleEndian, parts, integer, givenVersion := a[0], a[1], a[2], a[3], a[4], a[5]
	switch {
	case len(slices.DeleteFunc(slices.Clone(a[:5]), o.IsNone)) != 1:
		panic(o.TypeError.Errorf("one of the hex, bytes, bytes_le, fields, or int arguments must be given"))
	case hexDigits != o.None:
		*u = *fromHex(t, hexDigits)
	case bigEndian != o.None:
		*u = *fromBytes(t, bigEndian, "bytes")
	case littleEndian != o.None:
		*u = *fromBytes(t, littleEndian, "bytes_le").swapped()
	case parts != o.None:
		*u = *fromFields(t, parts)
	default:
		*u = *fromInt(t, integer)
	}
	if givenVersion != o.None {
		version := t.ClampedIndex(givenVersion)
		if version < 1 || version > 5 {
			panic(o.ValueError.Errorf("illegal version number"))
		}
		u.withVersion(byte(version))
	}
	return o.None
}

func define(c *o.Class) {
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return new(uuid) })
	o.Method(c, "def __init__(hex=None, bytes=None, bytes_le=None, fields=None, int=None, version=None)", initialize)
	o.Method(c, "def __str__()", func(_ *o.Thread, u *uuid, _ []o.Value) o.Value { return o.NewStr(u.String()) })
	o.Method(c, "def __repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewStr(o.ClassOf(self).Name + "(" + t.Repr(t.StrValue(self)) + ")")
	})
	o.Method(c, "def __int__()", func(_ *o.Thread, u *uuid, _ []o.Value) o.Value { return u.integer() })
	o.Method(c, "def __hash__()", func(t *o.Thread, u *uuid, _ []o.Value) o.Value { return o.Int(t.Hash(u.integer())) })
	o.Method(c, "def __setattr__(name, value)", func(*o.Thread, o.Value, []o.Value) o.Value {
		panic(o.TypeError.Errorf("UUID objects are immutable"))
	})
	o.Method(c, "def __getnewargs__()", func(*o.Thread, *uuid, []o.Value) o.Value { return o.EmptyTuple })
	o.Method(c, "def __getstate__()", func(_ *o.Thread, u *uuid, _ []o.Value) o.Value {
		state := o.NewDict()
		state.SetString("int", u.integer())
		return state
	})
	o.Method(c, "def __setstate__(state)", func(t *o.Thread, u *uuid, a []o.Value) o.Value {
		*u = *fromInt(t, t.GetItem(a[0], o.NewStr("int")))
		return o.None
	})
	o.DefineComparisons(c, func(_ *o.Thread, op o.Comparison, u *uuid, other o.Value) o.Value {
		if v, ok := o.As[*uuid](other); ok {
			return o.Bool(o.Holds(op, bytes.Compare(u[:], v[:]), 0))
		}
		return o.NotImplemented
	})
	defineAttributes(c)
}

func defineAttributes(c *o.Class) {
	attribute := func(name string, get func(u *uuid) o.Value) {
		o.Getter(c, name, func(_ *o.Thread, u *uuid) o.Value { return get(u) })
	}
	for _, field := range fields {
		attribute(field.name, func(u *uuid) o.Value { return o.Int(number(u[field.start:field.stop])) })
	}
	attribute("fields", func(u *uuid) o.Value {
		values := o.MakeTuple(len(fields))
		for i, field := range fields {
			values.Items[i] = o.Int(number(u[field.start:field.stop]))
		}
		return values
	})
	attribute("int", (*uuid).integer)
	attribute("bytes", func(u *uuid) o.Value { return o.Bytes(u[:]) })
	attribute("bytes_le", func(u *uuid) o.Value { return o.Bytes(u.swapped()[:]) })
	attribute("hex", func(u *uuid) o.Value { return o.NewStr(hex.EncodeToString(u[:])) })
	attribute("urn", func(u *uuid) o.Value { return o.NewStr("urn:uuid:" + u.String()) })
	attribute("time", func(u *uuid) o.Value { return o.Int(number(u[6:8])&0xfff<<48 | number(u[4:6])<<32 | number(u[:4])) })
	attribute("clock_seq", func(u *uuid) o.Value { return o.Int(number(u[8:10]) & 0x3fff) })
	attribute("variant", func(u *uuid) o.Value { return o.NewStr(variants[u.variant()].text) })
	o.Getter(c, "is_safe", func(t *o.Thread, _ *uuid) o.Value {
		return t.GetAttr(t.GetAttr(t.Env.Import("uuid"), "SafeUUID"), "unknown")
	})
	attribute("version", func(u *uuid) o.Value {
		if variants[u.variant()].name != "RFC_4122" {
			return o.None
		}
		return o.Int(u[6] >> 4)
	})
}
