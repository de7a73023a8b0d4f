package text

import (
	"math"
	"strings"
	"unicode"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/formatspec"
)

// interpolation is one use of the % operator.
type interpolation struct {
	kind      kind
	thread    *o.Thread
	rest      formatspec.Scanner
	arguments []o.Value
	mapping   o.Value
}

// directive is what stands between a % and its verb.
type directive struct {
	isLeft, isZeroed, isAlternate bool
	sign                          string
	width, precision              int
}

func (k kind) definePercent(c *o.Class) {
	o.Method(c, "__mod__(value, /)", k.interpolate)
	o.Method(c, "__rmod__(value, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		if !o.IsInstance(a[0], c) {
			return o.NotImplemented
		}
		return k.interpolate(t, a[0], []o.Value{self})
	})
}

func (k kind) interpolate(t *o.Thread, self o.Value, a []o.Value) o.Value {
	format := content(self)
	if _, isStr := a[0].(*o.Str); isStr && k == strKind && format == "%s" {
		return a[0]
	}
	p := interpolation{kind: k, thread: t, rest: formatspec.Scanner(format), arguments: a}
	if tuple, ok := o.As[*o.Tuple](a[0]); ok {
		p.arguments = tuple.Items
	} else if _, isText := k.operand(a[0]); !isText && !o.IsInstance(a[0], o.StrClass) && o.ClassOf(a[0]).Lookup("__getitem__") != nil {
		p.mapping = a[0]
	}
	out := t.NewBuilder()
	out.Grow(len(format) + 16)
	for {
		t.Tick()
		literal, rest, isFound := strings.Cut(string(p.rest), "%")
		if out.Add(literal); !isFound {
			break
		}
		if p.rest = formatspec.Scanner(rest); p.rest.Take("%") != 0 {
			out.AddByte('%')
		} else {
			p.convert(out, format)
		}
	}
	if len(p.arguments) > 0 && p.mapping == nil {
		panic(o.TypeError.Errorf("not all arguments converted during %s formatting", [...]string{"string", "bytes", "bytes"}[k]))
	}
	return k.new(out.String())
}

func (p *interpolation) next() o.Value {
	if len(p.arguments) == 0 {
		panic(o.TypeError.Errorf("not enough arguments for format string"))
	}
	v := p.arguments[0]
	p.arguments = p.arguments[1:]
	return v
}

func (p *interpolation) readKey() {
	if p.mapping == nil {
		panic(o.TypeError.Errorf("format requires a mapping"))
	}
	for i, depth := 0, 1; i < len(p.rest); i++ {
		switch p.rest[i] {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				key := min(p.kind, bytesKind).new(strings.Clone(string(p.rest[:i])))
				p.rest, p.arguments = p.rest[i+1:], []o.Value{p.thread.GetItem(p.mapping, key)}
				return
			}
		}
	}
	panic(badFormat("incomplete format key"))
}

// readCount reads a width or a precision. Only one from an argument can be negative.
func (p *interpolation) readCount(what string, most int, fromArgument func(*o.Thread, o.Value) int) (count int) {
	if p.rest.Take("*") != 0 {
		v := p.next()
		if o.AsInt(v) == nil {
			panic(o.TypeError.Errorf("* wants int"))
		}
		return max(fromArgument(p.thread, v), -math.MaxInt)
	}
	for ; p.rest != "" && p.rest[0]-'0' < 10; p.rest = p.rest[1:] {
		digit := int(p.rest[0] - '0')
		if count > (most-digit)/10 {
			panic(badFormat(what + " too big"))
		}
		count = count*10 + digit
	}
	return count
}

func (p *interpolation) readDirective() directive {
	if p.rest.Take("(") != 0 {
		p.readKey()
	}
	d := directive{precision: -1}
	for flag := p.rest.Take("-+ #0"); flag != 0; flag = p.rest.Take("-+ #0") {
		switch {
		case flag == '-':
			d.isLeft = true
		case flag == '#':
			d.isAlternate = true
		case flag == '0':
			d.isZeroed = true
		case d.sign != "+":
			d.sign = string(rune(flag))
		}
	}
	if d.width = p.readCount("width", math.MaxInt, (*o.Thread).Index); d.width < 0 {
		d.isLeft, d.width = true, -d.width
	}
	if p.rest.Take(".") != 0 {
		d.precision = max(p.readCount([...]string{"precision", "prec", "prec"}[p.kind], math.MaxInt32, shortInt), 0)
	}
	if p.rest.Take("hlL"); p.rest == "" {
		panic(badFormat("incomplete format"))
	}
	return d
}

func (p *interpolation) convert(out *o.Builder, format string) {
	t, k, d := p.thread, p.kind, p.readDirective()
	verb, size := k.first(string(p.rest))
	p.rest = p.rest[size:]
	v := p.next()
	var body string
	switch {
	case strings.ContainsRune("diuoxX", verb):
		d.writeInteger(p.thread, out, p.integer(v, verb), verb)
		return
	case strings.ContainsRune("eEfFgG", verb):
		digits, isNegative := formatspec.FloatDigits(t, p.real(v), byte(verb), d.precision, d.isAlternate)
		d.writeNumber(out, isNegative, "", 0, digits)
		return
	case verb == 'c':
		body, d.precision = p.character(v), -1
	case verb == 'a' || verb == 'r' && k != strKind:
		body = t.ASCII(v)
	case verb == 'r':
		body = t.Repr(v)
	case verb == 's' && k == strKind:
		body = t.Str(v)
	case k != strKind && (verb == 's' || verb == 'b'):
		body = bytesOf(t, v)
	default:
		shown := verb
		if k == strKind && (verb < 0x1f || verb > '~') {
			shown = '?'
		}
		panic(o.ValueError.Errorf("unsupported format character '%c' (0x%x) at index %d", shown, verb, k.count(format[:len(format)-len(p.rest)])-1))
	}
	if body = k.truncate(body, d.precision); d.width == 0 {
		out.Add(body)
		return
	}
	d.write(out, "", 0, body, d.width-k.count(body))
}

func (d directive) write(out *o.Builder, prefix string, zeros int, body string, margin int) {
	if !d.isLeft {
		out.Repeat(" ", margin)
	}
	out.Add(prefix)
	out.Repeat("0", zeros)
	if out.Add(body); d.isLeft {
		out.Repeat(" ", margin)
	}
}

func (d directive) writeNumber(out *o.Builder, isNegative bool, base string, zeros int, digits string) {
	if isNegative {
		d.sign = "-"
	}
	margin := max(d.width-len(d.sign)-len(base)-zeros-len(digits), 0)
	if d.isZeroed && !d.isLeft {
		zeros, margin = zeros+margin, 0
	}
	d.write(out, d.sign+base, zeros, digits, margin)
}

func (d directive) writeInteger(t *o.Thread, out *o.Builder, integer o.Value, verb rune) {
	if d.precision > math.MaxInt32-3 {
		panic(o.OverflowError.Errorf("precision too large"))
	}
	base, prefix := 10, ""
	switch verb {
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
	}
	if d.isAlternate && base != 10 {
		prefix = "0" + string(verb)
	}
	digits, isNegative := formatspec.IntDigits(t, integer, base)
	if verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	d.writeNumber(out, isNegative, prefix, max(d.precision-len(digits), 0), digits)
}

func (p *interpolation) integer(v o.Value, verb rune) o.Value {
	integer := o.AsInt(v)
	if integer != nil {
		return integer
	}
	t, isDecimal := p.thread, strings.ContainsRune("diu", verb)
	t.Catch(o.TypeError, func() {
		if isDecimal && o.ClassOf(v).Lookup("__int__") != nil {
			integer = o.AsInt(t.CallSpecial(v, "__int__"))
		} else {
			integer = t.IndexValue(v)
		}
	})
	switch {
	case integer != nil:
		return integer
	case !isDecimal:
		panic(o.TypeError.Errorf("%%%c format: an integer is required, not %s", verb, o.TypeName(v)))
	case verb == 'i' && p.kind != strKind:
		verb = 'd'
	}
	panic(o.TypeError.Errorf("%%%c format: a real number is required, not %s", verb, o.TypeName(v)))
}

func (p *interpolation) real(v o.Value) (f float64) {
	if p.kind == strKind {
		return p.thread.Real(v)
	}
	if p.thread.Try(func() { f = p.thread.Real(v) }) != nil {
		panic(o.TypeError.Errorf("float argument required, not %s", o.TypeName(v)))
	}
	return f
}

func (p *interpolation) character(v o.Value) string {
	t, k := p.thread, p.kind
	if text, ok := k.operand(v); ok && k.count(text) == 1 {
		return text
	}
	var code int
	isNumber := t.Catch(o.TypeError, func() { code = t.ClampedIndex(v) }) == nil
	switch {
	case !isNumber && k == strKind:
		panic(o.TypeError.Errorf("%%c requires int or char"))
	case !isNumber:
		panic(o.TypeError.Errorf("%%c requires an integer in range(256) or a single byte"))
	case k == strKind && (code < 0 || code > unicode.MaxRune):
		panic(o.OverflowError.Errorf("%%c arg not in range(0x110000)"))
	case k == strKind:
		return o.RuneStr(rune(code)).String()
	case code < 0 || code > 0xff:
		panic(o.OverflowError.Errorf("%%c arg not in range(256)"))
	}
	return string([]byte{byte(code)})
}

func bytesOf(t *o.Thread, v o.Value) string {
	if data, ok := o.AsBytes(v); ok {
		return data
	}
	converted := callBytesMethod(t, v)
	if converted == nil {
		panic(o.TypeError.Errorf("%%b requires a bytes-like object, or an object that implements __bytes__, not '%s'", o.TypeName(v)))
	}
	return content(converted)
}
