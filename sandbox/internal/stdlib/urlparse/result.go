package urlparse

import (
	"strconv"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/collections"
)

var netlocMixin = o.NewClass(moduleName + "._NetlocResultMixinBase").Plain()

func init() {
	netlocMixin.Define(func(c *o.Class) {
		part := func(name string, get func(*o.Thread, kind, authority) o.Value) {
			o.Getter(c, name, func(t *o.Thread, self o.Value) o.Value {
				k, texts := coerce(t, []o.Value{t.GetAttr(self, "netloc")})
				return get(t, k, splitAuthority(texts[0]))
			})
		}
		part("username", func(_ *o.Thread, k kind, a authority) o.Value { return k.valueIf(a.hasUser, a.user) })
		part("password", func(_ *o.Thread, k kind, a authority) o.Value { return k.valueIf(a.hasPassword, a.password) })
		part("hostname", func(t *o.Thread, k kind, a authority) o.Value { return k.valueIf(a.host != "", a.hostname(t)) })
		part("port", port)
	})
}

func (k kind) valueIf(isPresent bool, text string) o.Value {
	if !isPresent {
		return o.None
	}
	return k.value(text)
}

func port(t *o.Thread, k kind, a authority) o.Value {
	if a.port == "" {
		return o.None
	}
	if strings.Trim(a.port, digits) != "" {
		panic(o.ValueError.Errorf("Port could not be cast to integer value as %s", t.Repr(k.value(a.port))))
	}
	number, err := strconv.ParseUint(a.port, 10, 16)
	if err != nil {
		panic(o.ValueError.Errorf("Port out of range 0-65535"))
	}
	return o.Int(number)
}

func (u *urls) addResultClasses(t *o.Thread) {
	u.addPair(t, "DefragResult", "url fragment", func(t *o.Thread, self o.Value) o.Value {
		url, fragment := t.GetAttr(self, "url"), t.GetAttr(self, "fragment")
		if !t.Truth(fragment) {
			return url
		}
		return t.Binary(o.Add, t.Binary(o.Add, url, kind{!o.IsInstance(url, o.StrClass)}.value("#")), fragment)
	})
	u.addPair(t, "SplitResult", "scheme netloc path query fragment",
		func(t *o.Thread, self o.Value) o.Value { return u.unparse(t, self, false) }, netlocMixin)
	u.addPair(t, "ParseResult", "scheme netloc path params query fragment",
		func(t *o.Thread, self o.Value) o.Value { return u.unparse(t, self, true) }, netlocMixin)
}

// addPair adds a result class and its twin for bytes.
func (u *urls) addPair(t *o.Thread, name, fields string, getURL func(*o.Thread, o.Value) o.Value, mixins ...o.Value) {
	bases := append([]o.Value{collections.NewNamedTuple(t, name, strings.Fields(fields), nil)}, mixins...)
	add := func(name, conversion, twin string) {
		namespace := o.NewDict()
		namespace.SetString("__module__", o.NewStr(moduleName))
		namespace.SetString("__slots__", o.EmptyTuple)
		namespace.SetString("geturl", o.NewMethod("def geturl()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return getURL(t, self) }))
		namespace.SetString(conversion, o.NewMethod("def "+conversion+"(encoding='ascii', errors='strict')",
			func(t *o.Thread, self o.Value, a []o.Value) o.Value {
				items := t.Collect(self)
				for i, item := range items {
					items[i] = t.CallMethod(item, conversion, a...)
				}
				return t.Call(u.classes[twin], items...)
			}))
		u.classes[name] = t.NewHeapClass(o.TypeClass, name, bases, namespace, nil)
		u.module.Classes(u.classes[name])
	}
	add(name, "encode", name+"Bytes")
	add(name+"Bytes", "decode", name)
}

func (u *urls) result(k kind, name string, texts ...string) o.Value {
	if k.isBytes {
		name += "Bytes"
	}
	items := o.MakeTuple(len(texts))
	for i, text := range texts {
		items.Items[i] = k.value(text)
	}
	return o.NewInstance(u.classes[name], items)
}
