package inspect

import (
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// CleanDoc is inspect.cleandoc.
func CleanDoc(t *o.Thread, doc o.Value) o.Value {
	text := t.Str(t.CallMethod(doc, "expandtabs"))
	first, rest, _ := strings.Cut(text, "\n")
	margin := len(text)
	for line := range strings.SplitSeq(rest, "\n") {
		if content := strings.TrimLeft(line, " "); content != "" {
			margin = min(margin, len(line)-len(content))
		}
	}
	if margin == len(text) {
		margin = 0
	}
	cleaned := t.NewBuilder()
	cleaned.Add(strings.TrimLeft(first, " "))
	for line := range strings.SplitSeq(rest, "\n") {
		t.Tick()
		cleaned.AddByte('\n')
		cleaned.Add(line[min(margin, len(line)):])
	}
	return o.NewStr(strings.Trim(cleaned.String(), "\n"))
}

func getDoc(t *o.Thread, a []o.Value) o.Value {
	candidates, subject := []o.Value{a[0]}, a[0]
	if o.IsInstance(subject, o.PropertyClass) {
		subject = t.GetAttr(subject, "fget")
	}
	if class, ok := subject.(*o.Class); ok {
		candidates = append(candidates, o.ValuesOf(class.MRO[1:max(1, len(class.MRO)-1)])...)
	} else if owner := ownerOf(t, subject); owner != nil {
		name := t.Str(o.OrNone(t.LookupAttr(subject, "__name__")))
		for _, base := range owner.MRO {
			if overridden := base.Own(name); overridden != nil {
				candidates = append(candidates, overridden)
			}
		}
	}
	for _, candidate := range candidates {
		if doc := o.OrNone(t.LookupAttr(candidate, "__doc__")); o.IsInstance(doc, o.StrClass) && !hasFillerDoc(candidate) {
			return CleanDoc(t, doc)
		}
	}
	return o.None
}

// hasFillerDoc is true of slots and of the methods generated for a class, whose __doc__ says nothing of them.
func hasFillerDoc(v o.Value) bool {
	if bound, ok := v.(*o.BoundMethod); ok {
		v = bound.Function
	}
	if native, ok := v.(*o.Builtin); ok {
		return native.QualName != "" && native.Doc == ""
	}
	return o.ClassOf(v) == o.MemberDescriptorClass || o.ClassOf(v) == o.GetSetDescriptorClass
}

// ownerOf returns the class that a method belongs to, or nil.
func ownerOf(t *o.Thread, v o.Value) *o.Class {
	switch v := v.(type) {
	case *o.BoundMethod:
		if class, ok := v.Self.(*o.Class); ok {
			return class
		}
		return o.ClassOf(v.Self)
	case *o.Function:
		path := strings.Split(v.QualName, ".")
		owner := v.Code.Globals.GetString(path[0])
		for _, name := range path[1:max(1, len(path)-1)] {
			owner = t.LookupAttr(o.OrNone(owner), name)
		}
		class, _ := owner.(*o.Class)
		return class
	}
	return nil
}
