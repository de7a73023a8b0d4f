// Package stringmod is Python's string module.
package stringmod

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
)

func init() {
	o.RegisterModule("string", load)
	templateClass.Define(defineTemplate)
	defaultPatternClass.Define(defineDefaultPattern)
	formatterClass.Define(defineFormatter)
}

const (
	lowercase   = "abcdefghijklmnopqrstuvwxyz"
	uppercase   = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits      = "0123456789"
	punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
	whitespace  = " \t\n\r\v\f"
)

func load(_ *o.Thread, m *o.Module) {
	for _, constant := range [][2]string{
		{"ascii_letters", lowercase + uppercase}, {"ascii_lowercase", lowercase}, {"ascii_uppercase", uppercase},
		{"digits", digits}, {"hexdigits", digits + "abcdefABCDEF"}, {"octdigits", digits[:8]},
		{"punctuation", punctuation}, {"whitespace", whitespace},
		{"printable", digits + lowercase + uppercase + punctuation + whitespace},
	} {
		m.Set(constant[0], o.NewStr(constant[1]))
	}
	m.Classes(templateClass, formatterClass)
	m.Func("def capwords(s, sep=None)", func(t *o.Thread, a []o.Value) o.Value {
		words, separator := o.NewList(nil), a[1]
		for word := range t.Each(t.CallMethod(a[0], "split", separator)) {
			words.Append(t, t.Call(o.StrClass.Lookup("capitalize"), word))
		}
		if !t.Truth(separator) {
			separator = o.NewStr(" ")
		}
		return t.CallMethod(separator, "join", words)
	})
}
