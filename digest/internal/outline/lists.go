package outline

import (
	"slices"
)

// nameList is what the names in a declaration of several share. The zero value is no such declaration.
type nameList struct {
	// prefix starts each signature. kind is empty where each name's spelling decides it.
	prefix, kind string
}

// addListedNames declares the names of a statement that its finding lacks, as the b of `int a = 1, b = 2`. Digests
// don't show them. A list can run over several statements, so it takes the one that is open and gives the one left open.
func (r *bracesReader) addListedNames(s statement, found finding, open nameList, in scope) nameList {
	list, rest := open, s.whole
	if rest.at(len(rest)-1) == ";" {
		rest = rest[:len(rest)-1]
	}
	switch {
	case r.language == javascript:
		if at := afterModifiers(s.header, "export declare"); isOneOf(s.header.at(at), "const let var") && found.kind != "enum" && in.typeName == "" {
			list, rest = nameList{prefix: s.header[:at+1].String() + " "}, rest[at+1:]
		}
	case r.language == cpp && s.hasBody && s.header.has("struct union enum class") && !s.header.has("("):
		return listAfterBody(s, in)
	case open.prefix != "" && !s.hasBody:
		// addTypedefName has declared the first.
		if open.kind == Type && rest.isWordAt(0) {
			found.name = rest[0]
		}
	case r.language == rust || found.kind != Variable && found.kind != Constant && (r.language != cpp || found.kind != Type && found.kind != Prototype):
		return nameList{}
	case r.startsWithKeyword():
		at := min(s.header.index(keywordsOf(r.language).values)+1, len(rest))
		list, rest = nameList{rest[:at].String() + " ", found.kind}, rest[at:]
	case rest.has(","):
		list = nameList{typeBefore(s.header, found.name), found.kind}
	}
	if list.prefix == "" {
		return nameList{}
	}
	all := declarators(rest)
	// Where a type comes before the first name, the finding has it.
	if open.prefix == "" && r.language != javascript && !r.startsWithKeyword() {
		all = all[1:]
	}
	for _, declarator := range all {
		for _, listed := range r.namesOf(declarator, list) {
			if listed.name.text != "" && listed.name != found.name {
				listed.isDetail = true
				r.add(listed, declarator, in)
			}
		}
	}
	if r.language != javascript {
		return nameList{}
	}
	return list
}

// listAfterBody is that of `struct {...} a, b` or `typedef struct {...} A, *B`.
func listAfterBody(s statement, in scope) nameList {
	list := nameList{s.header.String() + " {…} ", Variable}
	switch {
	case s.header.has("typedef"):
		list.kind = Type
	case in.typeName != "":
		return nameList{}
	}
	return list
}

// typeBefore is the `static int` of `static int *name`, with a space after it.
func typeBefore(header tokens, name token) string {
	end := slices.Index(header, name)
	for end > 0 && isOneOf(header.at(end-1), "* & (") {
		end--
	}
	if end <= 0 {
		return ""
	}
	return header[:end].String() + " "
}

func (r *bracesReader) namesOf(declarator tokens, list nameList) (all []finding) {
	target := declarator[:declarator.index("=")]
	value := declarator[min(len(target)+1, len(declarator)):]
	var names tokens
	switch {
	case len(target) == 0:
	case r.language == javascript:
		if next := target.after(0); !isImport(value) && (next == len(target) || isOneOf(target.at(next), ": !")) {
			names = destructuredNames(nil, target, 0)
		}
	case r.language == php:
		names = tokens{declaredName(target)}
	case r.startsWithKeyword():
		if target.isWordAt(0) && target.at(1) == "(" {
			target = target[1:]
		}
		names = tupleNames(nil, target, 0)
	default:
		return []finding{shapedName(target, list)}
	}
	for _, name := range names {
		found := finding{kind: list.kind, name: name, signature: list.prefix + name.text}
		if head := functionHead(value); r.language == javascript && head != nil && value.at(0) != "class" {
			found.kind, found.signature = Function, found.signature+" = "+head.String()
		} else if list.kind == "" {
			found.kind = kindOfValue(name.text)
		}
		all = append(all, found)
	}
	return all
}

// shapedName reads `*name[3]`, `(*name)(int)` or `name(int)` in a list of C, C++, C#, Dart or Java.
func shapedName(target tokens, list nameList) finding {
	target = target[:target.index("{ : __attribute__")]
	found := finding{kind: list.kind, name: declaredName(target), signature: list.prefix + target.String()}
	if list.kind == Type {
		return found
	}
	if parameters := target.index("("); parameters < len(target) && target.word(parameters-1) == found.name {
		found.kind = Prototype
		if first := target.at(parameters + 1); first == stringToken || first != "" && isDigit(first[0]) {
			found.kind = Variable
		}
	} else if list.kind == Prototype {
		found.kind = Variable
	}
	return found
}
