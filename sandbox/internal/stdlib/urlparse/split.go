package urlparse

import (
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/builtins/chars"
)

const (
	letters          = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits           = "0123456789"
	schemeCharacters = letters + digits + "+-."
)

type parts struct{ scheme, netloc, path, params, query, fragment string }

func isControlOrSpace(r rune) bool { return r <= ' ' }

func without(text, characters string) string {
	for i := range len(characters) {
		text = strings.ReplaceAll(text, characters[i:i+1], "")
	}
	return text
}

func split(t *o.Thread, url, defaultScheme string, hasFragments bool) (p parts) {
	url = without(strings.TrimLeftFunc(url, isControlOrSpace), "\t\r\n")
	p.scheme = without(strings.TrimFunc(defaultScheme, isControlOrSpace), "\t\r\n")
	scheme, rest, found := strings.Cut(url, ":")
	if found && strings.IndexAny(scheme, letters) == 0 && strings.Trim(scheme, schemeCharacters) == "" {
		p.scheme, url = strings.ToLower(scheme), rest
	}
	if rest, found = strings.CutPrefix(url, "//"); found {
		end := strings.IndexAny(rest, "/?#")
		if end < 0 {
			end = len(rest)
		}
		p.netloc, url = rest[:end], rest[end:]
		checkBrackets(t, p.netloc)
		checkLookalikes(t, p.netloc)
	}
	if hasFragments {
		url, p.fragment, _ = strings.Cut(url, "#")
	}
	p.path, p.query, _ = strings.Cut(url, "?")
	return p
}

func checkBrackets(t *o.Thread, netloc string) {
	_, host, isOpened := strings.Cut(netloc, "[")
	if isOpened != strings.Contains(netloc, "]") {
		panic(o.ValueError.Errorf("Invalid IPv6 URL"))
	} else if !isOpened {
		return
	}
	host, _, _ = strings.Cut(host, "]")
	if future, ok := strings.CutPrefix(host, "v"); ok {
		if version, rest, _ := strings.Cut(future, "."); version == "" || rest == "" || strings.Trim(version, digits+"abcdefABCDEF") != "" {
			panic(o.ValueError.Errorf("IPvFuture address is invalid"))
		}
	} else if address, err := netip.ParseAddr(host); err != nil || strings.Count(host, "%") > 1 {
		panic(o.ValueError.Errorf("%s does not appear to be an IPv4 or IPv6 address", t.Repr(o.NewStr(host))))
	} else if address.Is4() {
		panic(o.ValueError.Errorf("An IPv4 address cannot be in brackets"))
	}
}

// checkLookalikes refuses characters that IDNA would turn into delimiters.
func checkLookalikes(t *o.Thread, netloc string) {
	for _, r := range netloc {
		if t.Tick(); r > 0x7f && strings.ContainsAny(norm.NFKC.String(string(r)), "/?#@:") {
			panic(o.ValueError.Errorf("netloc '%s' contains invalid characters under NFKC normalization", netloc))
		}
	}
}

func (u *urls) lists(t *o.Thread, list, scheme string) bool {
	return t.Contains(t.GetAttr(u.module, list), o.NewStr(scheme))
}

func (u *urls) parse(t *o.Thread, url, defaultScheme string, hasFragments bool) parts {
	p := split(t, url, defaultScheme, hasFragments)
	last := strings.LastIndexByte(p.path, '/') + 1
	if name, params, found := strings.Cut(p.path[last:], ";"); found && u.lists(t, "uses_params", p.scheme) {
		p.path, p.params = p.path[:last+len(name)], params
	}
	return p
}

func (u *urls) assemble(t *o.Thread, p parts) string {
	url := t.NewBuilder()
	add := func(before, text, after string) {
		if text != "" {
			url.Add(before)
			url.Add(text)
			url.Add(after)
		}
	}
	isRooted := p.path+p.params == "" || strings.HasPrefix(p.path, "/")
	add("", p.scheme, ":")
	switch {
	case p.netloc != "" && !isRooted:
		add("//", p.netloc, "/")
	case p.netloc != "":
		add("//", p.netloc, "")
	case strings.HasPrefix(p.path, "//") || p.scheme != "" && isRooted && u.lists(t, "uses_netloc", p.scheme):
		url.Add("//")
	}
	url.Add(p.path)
	add(";", p.params, "")
	add("?", p.query, "")
	add("#", p.fragment, "")
	return url.String()
}

func (u *urls) unparse(t *o.Thread, components o.Value, hasParams bool) o.Value {
	given, count := t.Collect(components), 5
	if hasParams {
		count++
	}
	// CPython unpacks one more item than there are components, and its message shows that.
	if len(given) < count {
		panic(o.ValueError.Errorf("not enough values to unpack (expected %d, got %d)", count+1, len(given)+1))
	} else if len(given) > count {
		panic(o.ValueError.Errorf("too many values to unpack (expected %d)", count+1))
	}
	k, texts := coerce(t, given)
	if !hasParams {
		texts = slices.Insert(texts, 3, "")
	}
	return k.value(u.assemble(t, parts{texts[0], texts[1], texts[2], texts[3], texts[4], texts[5]}))
}

func (u *urls) join(t *o.Thread, baseURL, url string, hasFragments bool) string {
	base := u.parse(t, baseURL, "", hasFragments)
	p := u.parse(t, url, base.scheme, hasFragments)
	if p.scheme != base.scheme || !u.lists(t, "uses_relative", p.scheme) {
		return url
	}
	if u.lists(t, "uses_netloc", p.scheme) {
		if p.netloc != "" {
			return u.assemble(t, p)
		}
		p.netloc = base.netloc
	}
	if p.path != "" || p.params != "" {
		p.path = resolve(t, base.path, p.path)
	} else if p.path, p.params = base.path, base.params; p.query == "" {
		p.query = base.query
	}
	return u.assemble(t, p)
}

// resolve removes dot segments, and the empty ones inside a merged path.
func resolve(t *o.Thread, base, path string) string {
	isMerged := !strings.HasPrefix(path, "/")
	if isMerged && base == "" {
		path = "/" + path
	} else if isMerged {
		path = base[:strings.LastIndexByte(base, '/')+1] + path
	}
	t.Reserve(strings.Count(path, "/"), 2*o.ValueSize)
	segments := strings.Split(path, "/")
	last := len(segments) - 1
	var kept []string
	for i, segment := range segments {
		switch {
		case segment == "..":
			kept = kept[:max(len(kept)-1, 0)]
		case segment != "." && (segment != "" || !isMerged || i == 0 || i == last):
			kept = append(kept, segment)
		}
	}
	if segments[last] == "." || segments[last] == ".." {
		kept = append(kept, "")
	}
	if joined := strings.Join(kept, "/"); joined != "" {
		return joined
	}
	return "/"
}

// authority is a netloc in pieces.
type authority struct {
	user, password, host, port string
	hasUser, hasPassword       bool
}

func splitAuthority(netloc string) (a authority) {
	at := strings.LastIndexByte(netloc, '@')
	if a.hasUser = at >= 0; a.hasUser {
		a.user, a.password, a.hasPassword = strings.Cut(netloc[:at], ":")
	}
	if _, bracketed, found := strings.Cut(netloc[at+1:], "["); found {
		a.host, a.port, _ = strings.Cut(bracketed, "]")
		_, a.port, _ = strings.Cut(a.port, ":")
	} else {
		a.host, a.port, _ = strings.Cut(netloc[at+1:], ":")
	}
	return a
}

// hostname keeps the case of an IPv6 zone.
func (a authority) hostname(t *o.Thread) string {
	name, _, _ := strings.Cut(a.host, "%")
	if chars.IsASCII(name) {
		return strings.ToLower(name) + a.host[len(name):]
	}
	return t.Str(t.CallMethod(o.NewStr(name), "lower")) + a.host[len(name):]
}
