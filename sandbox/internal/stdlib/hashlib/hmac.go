package hashlib

import (
	"crypto/hmac"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
)

func loadHMAC(_ *o.Thread, m *o.Module) {
	m.Classes(hmacClass)
	m.Set("digest_size", o.None)
	m.Func("def new(key, msg=None, digestmod='')", newHMAC)
	m.Func("def digest(key, msg, digest)", func(t *o.Thread, a []o.Value) o.Value {
		key, message := o.BytesLike(a[0]), o.Bytes(o.BytesLike(a[1]))
		return o.Bytes(keyedDigest(t, key, a[2]).update(t, message).state.Sum(nil))
	})
	m.Func("compare_digest(a, b, /)", compareDigests)
}

func defineHMAC(c *o.Class) {
	defineDigest(c)
	o.Constructor(c, "HMAC(key, msg=None, digestmod='')", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value { return newHMAC(t, a) })
}

// fromDigestmod starts a hash from a name, a constructor, or a module that has new.
func fromDigestmod(t *o.Thread, v o.Value) *digest {
	switch {
	case o.IsInstance(v, o.StrClass):
		return named(t, v)
	case !o.IsCallable(v):
		v = t.GetAttr(v, "new")
	}
	d, ok := t.Call(v).(*digest)
	if !ok {
		panic(o.Unsupported("a digest that is not one of hashlib's"))
	}
	return d
}

func keyedDigest(t *o.Thread, key string, digestmod o.Value) *digest {
	inner := fromDigestmod(t, digestmod)
	return &digest{hmacClass, "hmac-" + inner.name, inner.keyed(key)}
}

func newHMAC(t *o.Thread, a []o.Value) o.Value {
	key, ok := o.AsBytes(a[0])
	if !ok {
		panic(o.TypeError.Errorf("key: expected bytes or bytearray, but got '%s'", o.TypeName(a[0])))
	}
	if !t.Truth(a[2]) {
		panic(o.TypeError.Errorf("Missing required argument 'digestmod'."))
	}
	d := keyedDigest(t, key, a[2])
	if !o.IsNone(a[1]) {
		d.update(t, a[1])
	}
	return d
}

func compareDigests(_ *o.Thread, a []o.Value) o.Value {
	left, isLeftStr := o.As[*o.Str](a[0])
	right, isRightStr := o.As[*o.Str](a[1])
	if isLeftStr && isRightStr {
		if !chars.IsASCII(left.String()) || !chars.IsASCII(right.String()) {
			panic(o.TypeError.Errorf("comparing strings with non-ASCII characters is not supported"))
		}
		return o.Bool(hmac.Equal([]byte(left.String()), []byte(right.String())))
	}
	_, isLeftBytes := o.AsBytes(a[0])
	if _, isRightBytes := o.AsBytes(a[1]); !isLeftBytes && !isRightBytes {
		panic(o.TypeError.Errorf("unsupported operand types(s) or combination of types: '%s' and '%s'", o.TypeName(a[0]), o.TypeName(a[1])))
	}
	return o.Bool(hmac.Equal([]byte(o.BytesLike(a[0])), []byte(o.BytesLike(a[1]))))
}
