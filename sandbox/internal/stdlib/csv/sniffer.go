package csv

import (
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/text"
	"github.com/periscope/periscope/sandbox/internal/wtf8"
)

var snifferClass = o.NewClass("csv.Sniffer").Plain().WithDict()

func init() {
	snifferClass.Define(func(c *o.Class) {
		o.DictAttribute(c)
		o.Method(c, "def __init__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
			t.SetAttr(self, "preferred", o.NewStrList([]string{",", "\t", ";", " ", ":"}))
			return o.None
		})
		o.Method(c, "def sniff(sample, delimiters=None)", sniff)
		o.Method(c, "def has_header(sample)", hasHeader)
	})
}

// tally counts things, and remembers which came first.
type tally[T comparable] struct {
	order  []T
	counts map[T]int
}

func (c *tally[T]) add(item T) {
	if c.counts == nil {
		c.counts = map[T]int{}
	}
	if c.counts[item]++; c.counts[item] == 1 {
		c.order = append(c.order, item)
	}
}

// commonest returns the earliest of the commonest items, or zeros if there are none.
func (c *tally[T]) commonest() (best T, count int) {
	for _, item := range c.order {
		if c.counts[item] > count {
			best, count = item, c.counts[item]
		}
	}
	return best, count
}

type sniffer struct {
	*dialect
	t       *o.Thread
	sample  o.Value
	allowed o.Value
}

func (s *sniffer) allows(delimiter rune) bool {
	return o.IsNone(s.allowed) || s.t.Contains(s.allowed, o.RuneStr(delimiter))
}

func sniff(t *o.Thread, self o.Value, a []o.Value) o.Value {
	s := sniffer{dialect: excel(), t: t, sample: a[0], allowed: a[1]}
	s.delimiter, s.doublesQuotes = noChar, false
	if s.guessFromQuotes(); s.delimiter == noChar {
		s.guessFromCounts(t.GetAttr(self, "preferred"))
	}
	if s.delimiter == noChar {
		panic(errorClass.Errorf("Could not determine delimiter"))
	}
	members := o.NewDict()
	members.SetString("__module__", o.NewStr("csv"))
	members.SetString("__qualname__", o.NewStr("Sniffer.sniff.<locals>.dialect"))
	s.describe(members.SetString)
	return t.NewHeapClass(o.TypeClass, "dialect", []o.Value{dialectClass}, members, nil)
}

func isQuote(r rune) bool { return r == '"' || r == '\'' }

func maySeparate(r rune) bool { return !isLineBreak(r) && !isQuote(r) && r != '_' && !chars.IsAlnum(r) }

// quotedField is a pair of quotes with a separator or the edge of a line on each side. noChar stands for an edge.
type quotedField struct {
	quote, before, after       rune
	isSpaced, hasDoubledQuotes bool
	end                        int
}

// quotedAt reads the field that the quote at sample[at] opens, if it does open one.
func quotedAt(t *o.Thread, sample []rune, at int) (field quotedField, ok bool) {
	neighbour := func(i int) (r rune, ok bool) {
		if i < 0 || i >= len(sample) || isLineBreak(sample[i]) {
			return noChar, true
		}
		return sample[i], maySeparate(sample[i])
	}
	field.quote = sample[at]
	if field.before, ok = neighbour(at - 1); !ok {
		return field, false
	}
	if earlier, ok := neighbour(at - 2); field.before == ' ' && ok && earlier != noChar {
		field.before, field.isSpaced = earlier, true
	}
	for field.end = at + 1; field.end < len(sample); field.end++ {
		if t.Tick(); sample[field.end] != field.quote {
			continue
		}
		if field.after, ok = neighbour(field.end + 1); field.after != field.quote {
			return field, ok && (field.before == field.after || field.before == noChar || field.after == noChar)
		}
		field.end, field.hasDoubledQuotes = field.end+1, true
	}
	return field, false
}

// guessFromQuotes lets each quoted field vote for its quote, and for the separators beside it.
func (s *sniffer) guessFromQuotes() {
	s.t.Reserve(s.t.Len(s.sample), 4)
	sample, spaces := wtf8.Runes(text.Subject(s.sample)), 0
	var quotes, delimiters tally[rune]
	for at := 0; at < len(sample); at++ {
		if !isQuote(sample[at]) {
			continue
		}
		field, ok := quotedAt(s.t, sample, at)
		if !ok {
			continue
		}
		quotes.add(field.quote)
		at, s.doublesQuotes = field.end, s.doublesQuotes || field.hasDoubledQuotes
		if field.before == noChar {
			field.before, field.isSpaced = field.after, at+2 < len(sample) && sample[at+2] == ' '
		}
		if field.before != noChar && s.allows(field.before) {
			if delimiters.add(field.before); field.isSpaced {
				spaces++
			}
		}
	}
	if quote, count := quotes.commonest(); count > 0 {
		s.quote = quote
	}
	if delimiter, count := delimiters.commonest(); count > 0 {
		s.delimiter, s.skipsSpaces = delimiter, count == spaces
	}
}

// candidate is a character that most lines have the same number of.
type candidate struct {
	char            rune
	perLine, margin int
}

// guessFromCounts reads ten lines at a time, until some character is steady enough.
func (s *sniffer) guessFromCounts(preferred o.Value) {
	sample := s.t.Str(s.sample)
	s.t.Reserve(strings.Count(sample, "\n"), o.ValueSize)
	lines := strings.FieldsFunc(sample, func(r rune) bool { return r == '\n' })
	var counts [127]tally[int]
	var found []candidate
	for read := 0; read < len(lines) && found == nil; {
		for end := min(read+10, len(lines)); read < end; read++ {
			for char := range counts {
				s.t.Tick()
				counts[char].add(strings.Count(lines[read], string(rune(char))))
			}
		}
		found = s.steadiest(counts[:], read)
	}
	if found == nil {
		return
	}
	best := slices.MaxFunc(found, func(a, b candidate) int {
		return slices.Compare([]int{a.perLine, a.margin, int(a.char)}, []int{b.perLine, b.margin, int(b.char)})
	})
	s.delimiter = best.char
	for liked := range s.t.Each(preferred) {
		if i := slices.IndexFunc(found, func(c candidate) bool { return string(c.char) == s.t.Str(liked) }); i >= 0 {
			s.delimiter = found[i].char
			break
		}
	}
	s.skipsSpaces = strings.Count(lines[0], string(s.delimiter)) == strings.Count(lines[0], string(s.delimiter)+" ")
}

func (s *sniffer) steadiest(counts []tally[int], lineCount int) (found []candidate) {
	for required := 1.0; required >= 0.9 && found == nil; required -= 0.01 {
		for char := range counts {
			perLine, agreeing := counts[char].commonest()
			margin := agreeing - (lineCount - agreeing)
			if perLine > 0 && float64(margin)/float64(lineCount) >= required && s.allows(rune(char)) {
				found = append(found, candidate{rune(char), perLine, margin})
			}
		}
	}
	return found
}

// The shape of a column is the length of its fields, or one of these.
const (
	unseen  = -1
	numeric = -2
	mixed   = -3
)

func shapeOf(t *o.Thread, field o.Value) int {
	if t.Catch(o.ValueError, func() { t.Call(o.ComplexClass, field) }) == nil {
		return numeric
	}
	return t.Len(field)
}

// hasHeader lets each column of one shape vote on whether its first field stands out.
func hasHeader(t *o.Thread, self o.Value, a []o.Value) o.Value {
	guessed := t.CallMethod(self, "sniff", a[0])
	rows := t.Iter(newReader(t, []o.Value{t.CallMethod(t.Env.Import("io"), "StringIO", a[0]), guessed, nil}))
	first := rows.Next(t)
	if first == nil {
		panic(o.StopIteration.New())
	}
	header := t.Items(first)
	shapes := slices.Repeat([]int{unseen}, len(header))
	for range 21 {
		row, ok := rows.Next(t).(*o.List)
		for i := 0; ok && len(row.Items) == len(header) && i < len(header); i++ {
			if shape := shapeOf(t, row.Items[i]); shapes[i] == unseen {
				shapes[i] = shape
			} else if shapes[i] != shape {
				shapes[i] = mixed
			}
		}
	}
	votes := 0
	for i, shape := range shapes {
		if shape == t.Len(header[i]) || shape == numeric && shapeOf(t, header[i]) == numeric {
			votes--
		} else if shape != mixed {
			votes++
		}
	}
	return o.Bool(votes > 0)
}
