package urlparse

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

func addQueries(m *o.Module) {
	const parameters = "(qs, keep_blank_values=False, strict_parsing=False, encoding='utf-8', errors='replace', max_num_fields=None, separator='&')"
	m.Func("def parse_qsl"+parameters, func(t *o.Thread, a []o.Value) o.Value {
		pairs := o.NewList(nil)
		eachField(t, a, func(name, value o.Value) { pairs.Append(t, o.NewTuple(name, value)) })
		return pairs
	})
	m.Func("def parse_qs"+parameters, func(t *o.Thread, a []o.Value) o.Value {
		fields := o.NewDict()
		eachField(t, a, func(name, value o.Value) { fields.SetDefault(t, name, o.NewList(nil)).(*o.List).Append(t, value) })
		return fields
	})
	quotePlus := m.Get("quote_plus")
	m.Func("def urlencode(query, doseq=False, safe='', encoding=None, errors=None, quote_via=?)", func(t *o.Thread, a []o.Value) o.Value {
		return urlencode(t, quotePlus, a)
	})
}

func readSeparator(t *o.Thread, v o.Value, k kind) string {
	ascii := coding{"ascii", "strict"}
	if text, ok := o.As[*o.Str](v); ok && text.Len() > 0 {
		if k.isBytes {
			return ascii.encode(t, text.String())
		}
		return text.String()
	} else if data, ok := o.As[o.Bytes](v); ok && data != "" {
		if k.isBytes {
			return string(data)
		}
		return ascii.decode(t, string(data))
	}
	panic(o.ValueError.Errorf("Separator must be of type string or bytes."))
}

func eachField(t *o.Thread, a []o.Value, visit func(name, value o.Value)) {
	givenQuery, keepBlankValues, strictParsing, encoding, errors, maxNumFields, givenSeparator := a[0], a[1], a[2], a[3], a[4], a[5], a[6]
	k := kind{!o.IsInstance(givenQuery, o.StrClass)}
	separator := readSeparator(t, givenSeparator, k)
	if !t.Truth(givenQuery) {
		return
	}
	query, ok := o.AsBytes(givenQuery)
	if !k.isBytes {
		query = o.Text(givenQuery, "qs")
	} else if !ok {
		panic(o.TypeError.Errorf("cannot convert '%s' object to bytes", o.TypeName(givenQuery)))
	}
	if maxNumFields != o.None && t.Test(o.Lt, maxNumFields, o.Int(strings.Count(query, separator)+1)) {
		panic(o.ValueError.Errorf("Max number of fields exceeded"))
	}
	keepsBlanks, isStrict, c := t.Truth(keepBlankValues), t.Truth(strictParsing), readCoding(encoding, errors, "replace")
	decode := func(text string) o.Value {
		if text = strings.ReplaceAll(text, "+", " "); k.isBytes {
			return o.Bytes(unescape(t, text))
		}
		return o.NewStr(c.unquote(t, text))
	}
	for field := range strings.SplitSeq(query, separator) {
		t.Tick()
		name, value, found := strings.Cut(field, "=")
		if isStrict && !found {
			panic(o.ValueError.Errorf("bad query field: %s", t.Repr(k.value(field))))
		}
		if value != "" || keepsBlanks && field != "" {
			visit(decode(name), decode(value))
		}
	}
}

func pairsOf(t *o.Thread, query o.Value) o.Value {
	if items := t.LookupAttr(query, "items"); items != nil {
		return t.Call(items)
	}
	isValid := false
	cause := t.Catch(o.TypeError, func() { isValid = t.Len(query) == 0 || o.IsInstance(t.GetItem(query, o.Int(0)), o.TupleClass) })
	if !isValid {
		if cause == nil {
			cause = o.TypeError.New()
		}
		panic(o.TypeError.Errorf("not a valid non-string sequence or mapping object").CausedBy(cause))
	}
	return query
}

func urlencode(t *o.Thread, quotePlus o.Value, a []o.Value) o.Value {
	query, doseq, safe, encoding, errors, quoteVia := a[0], a[1], a[2], a[3], a[4], a[5]
	if quoteVia == nil {
		quoteVia = quotePlus
	}
	quoted := func(v o.Value) string {
		if o.IsInstance(v, o.BytesClass) {
			return o.Text(t.Call(quoteVia, v, safe), "the result of quote_via")
		}
		return o.Text(t.Call(quoteVia, t.StrValue(v), safe, encoding, errors), "the result of quote_via")
	}
	out, expandsSequences := t.NewBuilder(), t.Truth(doseq)
	for item := range t.Each(pairsOf(t, query)) {
		pair := t.Unpack(item, 2)
		name, values := quoted(pair[0]), pair[1]
		isText := o.IsInstance(values, o.StrClass) || o.IsInstance(values, o.BytesClass)
		if text, ok := o.As[*o.Str](values); ok && expandsSequences {
			// Only here is a subclass of str, such as an enumeration, quoted without its __str__.
			values = text
		}
		if !expandsSequences || isText || t.Catch(o.TypeError, func() { t.Len(values) }) != nil {
			values = o.NewTuple(values)
		}
		for value := range t.Each(values) {
			if out.Len() > 0 {
				out.AddByte('&')
			}
			out.Add(name + "=" + quoted(value))
		}
	}
	return out.Str()
}
