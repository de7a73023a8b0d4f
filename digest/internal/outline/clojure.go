package outline

import "strings"

func outlineClojure(t tokens) []Declaration {
	var all []Declaration
	for _, form := range clojureForms(t) {
		if form.at(0) != "(" {
			continue
		}
		parts := clojureForms(form.inside(0))
		if len(parts) < 2 || !parts[1][0].isWord {
			continue
		}
		head := parts[0].at(0)
		// A library's version, such as s/defn, has the same form.
		kind := clojureName(head)
		words := []string{head, parts[1].String()}
		var members []Declaration
		switch rest := parts[2:]; kind {
		case "ns", "def", "defonce", "defmulti", "deftest":
		case "defn", "defn-", "defmacro":
			words = append(words, clojureParameters(rest)...)
		case "defmethod":
			if len(rest) > 0 {
				words = append(append(words, rest[0].String()), clojureParameters(rest[1:])...)
			}
		case "defrecord", "deftype", "defprotocol", "definterface", "extend-type", "extend-protocol":
			if len(rest) > 0 && rest[0].at(0) == "[" {
				words = append(words, rest[0].String())
			}
			members = clojureMethods(rest, kind == "defprotocol")
		default:
			continue
		}
		found := declare(clojureKind(kind), parts[1][0], "("+strings.Join(words, " ")+")", form)
		found.IsPrivate = kind == "defn-" || form.at(3) == ":private"
		all = append(append(all, found), members...)
	}
	return all
}

// clojureName is a symbol without its namespace, or the marks that quote it.
func clojureName(symbol string) string {
	return strings.TrimLeft(symbol[strings.LastIndexByte(symbol, '/')+1:], "#'`~@")
}

func clojureKind(head string) string {
	switch head {
	case "ns":
		return Namespace
	case "def", "defonce":
		return Variable
	case "defmacro":
		return Macro
	case "defmethod":
		return Method
	case "defrecord", "deftype", "defprotocol", "definterface":
		return strings.TrimPrefix(head, "def")
	case "extend-type", "extend-protocol":
		return "impl"
	}
	return Function
}

// clojureForms splits a list into its elements, less metadata and forms that #_ discards.
func clojureForms(t tokens) []tokens {
	var forms []tokens
	for i := 0; i < len(t); i = t.after(i) {
		if isOneOf(t.at(i), "^ #_") {
			i++
		} else {
			forms = append(forms, t[i:t.after(i)])
		}
	}
	return forms
}

// clojureParameters gives the one vector of a function, or that of each of its arities.
func clojureParameters(parts []tokens) []string {
	var vectors []string
	for _, part := range parts {
		if part.at(0) == "[" && part.isBalanced() {
			return []string{part.String()}
		}
		if part.at(0) != "(" {
			continue
		}
		if arity := clojureForms(part.inside(0)); len(arity) > 0 && arity[0].at(0) == "[" && arity[0].isBalanced() {
			vectors = append(vectors, arity[0].String())
		}
	}
	return vectors
}

// clojureMethods reads a type's methods. In a protocol they have no bodies, so every vector is an arity.
func clojureMethods(parts []tokens, isProtocol bool) []Declaration {
	var methods []Declaration
	for _, part := range parts {
		if part.at(0) != "(" {
			continue
		}
		method := clojureForms(part.inside(0))
		if len(method) < 2 {
			continue
		}
		words := append([]string{method[0].String()}, clojureParameters(method[1:])...)
		for _, further := range method[2:] {
			if isProtocol && further.at(0) == "[" {
				words = append(words, further.String())
			}
		}
		found := declare(Method, method[0].word(0), "("+strings.Join(words, " ")+")", part)
		found.Depth = 1
		methods = append(methods, found)
	}
	return methods
}
