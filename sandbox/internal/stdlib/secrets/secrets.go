// Package secrets is Python's secrets module.
package secrets

import (
	"encoding/base64"
	"encoding/hex"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/random"
)

func init() { o.RegisterModule("secrets", load) }

func load(t *o.Thread, m *o.Module) {
	system := t.Call(random.SystemClass)
	m.Classes(random.SystemClass)
	m.Set("DEFAULT_ENTROPY", o.Int(32))
	m.Set("choice", t.GetAttr(system, "choice"))
	m.Set("randbits", t.GetAttr(system, "getrandbits"))
	m.Set("compare_digest", t.GetAttr(t.Env.Import("hmac"), "compare_digest"))
	m.Func("def randbelow(exclusive_upper_bound)", func(t *o.Thread, a []o.Value) o.Value {
		if t.Test(o.Le, a[0], o.Int(0)) {
			panic(o.ValueError.Errorf("Upper bound must be positive."))
		}
		return t.CallMethod(system, "randrange", a[0])
	})
	token := func(name string, growth int, encode func([]byte) o.Value) {
		m.Func("def "+name+"(nbytes=None)", func(t *o.Thread, a []o.Value) o.Value {
			if a[0] == o.None {
				a[0] = t.GetAttr(m, "DEFAULT_ENTROPY")
			}
			count := t.Index(a[0])
			t.Reserve(count, growth)
			return encode(random.Entropy(t, count))
		})
	}
	token("token_bytes", 1, func(data []byte) o.Value { return o.Bytes(data) })
	token("token_hex", 2, func(data []byte) o.Value { return o.NewStr(hex.EncodeToString(data)) })
	token("token_urlsafe", 2, func(data []byte) o.Value { return o.NewStr(base64.RawURLEncoding.EncodeToString(data)) })
}
