package syntax

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// summarize writes a scope as its kind and flags, its Names with their bindings, and then <its FreeNames>.
func summarize(s *Scope) string {
	words := []string{[...]string{"module", "function", "class", "inline", "generic"}[s.Kind]}
	for i, isSet := range []bool{s.IsAsync, s.IsGenerator, s.NeedsClassCell, s.SeesClass} {
		if isSet {
			words[0] += [...]string{"+async", "+generator", "+cell", "+seesclass"}[i]
		}
	}
	for _, name := range s.Names {
		words = append(words, name+map[Binding]string{Cell: ":cell", Free: ":free"}[s.Bindings[name]])
	}
	if len(s.FreeNames) > 0 {
		words = append(words, "<"+strings.Join(s.FreeNames, " ")+">")
	}
	return strings.Join(words, " ")
}

func analyzed(t *testing.T, source string) ([]Stmt, *Scopes) {
	body, err := Parse(source)
	require.Nil(t, err, source)
	scopes, err := Analyze(body)
	require.Nil(t, err, source)
	return body, scopes
}

func TestScopes(t *testing.T) {
	for source, want := range map[string]string{
		"x = 1; import a.b": "module",
		"def f(a, /, b, *c, d, **e):\n import g.h; del i; j: int; (k): int":                          "module | function a b d c e g i j",
		"def f(a):\n def g():\n  return lambda: a":                                                   "module | function a:cell g | function a:free <a> | function a:free <a>",
		"def f(a):\n def g():\n  nonlocal a; a = 1":                                                  "module | function a:cell g | function a:free <a>",
		"def f(a):\n def g():\n  global a; lambda: a":                                                "module | function a g | function | function",
		"def f(a):\n def g(b=a, c: a = 1): yield":                                                    "module | function a g | function+generator b c",
		"def f(x):\n try: pass\n except E as e: pass\n match x:\n  case [a, *b] | {1: a, **b}: pass": "module | function x e a b",

		"def f(a): [a + x for x in a]":                  "module | function a | inline x",
		"def f(a): [lambda: a + x for x in a]":          "module | function a:cell | inline x:cell | function a:free x:free <a x>",
		"def f(a): lambda: [a for x in b]":              "module | function a:cell | function a:free <a> | inline x",
		"[[x for y in x] for x in a]":                   "module | inline x | inline y",
		"[lambda: x for x in a]":                        "module | inline x:cell | function x:free <x>",
		"def f(a, b): (b for x in a)":                   "module | function a b:cell | function+generator .0 x b:free <b>",
		"def f(): [y := x for x in a]":                  "module | function y | inline x",
		"def f(): ([y := x for x in z] for z in a)":     "module | function y:cell | function+generator .0 z y:free <y> | inline x",
		"def f():\n global y; (y := x for x in a)":      "module | function | function+generator .0 x",
		"def f():\n [y for x in a]; global y":           "module | function | inline x",
		"await a":                                       "module+async",
		"[x async for x in a]":                          "module+async | inline+async x",
		"def f(): ([await y for y in x] for x in a)":    "module | function | function+async+generator .0 x | inline+async y",
		"class A:\n b = 1; [b for x in b]":              "module | class b | function .0 x",
		"def f(a):\n class B:\n  a = 1\n  def g(): a":   "module | function a:cell B | class a g <a> | function a:free <a>",
		"class A:\n def f(self): [super() for x in y]":  "module | class+cell f | function self __class__:free <__class__> | inline x",
		"def f(): super()":                              "module | function",
		"class _A:\n __b = __c__ = 1\n def f(__d): __d": "module | class _A__b __c__ f | function _A__d",

		"def f[T](a: T): T":                           "module | generic T:cell | function a T:free <T>",
		"class A[__T]:\n b = __T":                     "module | generic _A__T:cell | class b _A__T:free <_A__T>",
		"type A[T] = list[T]":                         "module | generic T:cell | function T:free <T>",
		"def f(b):\n class A:\n  b = 1\n  type C = b": "module | function b A | class b C | function+seesclass",

		"def f(a):\n def g():\n  b: a":                                            "module | function a:cell g | function b a:free <a>",
		"'doc'\nfrom __future__ import annotations\ndef f(a):\n def g():\n  b: a": "module | function a g | function b",
	} {
		_, scopes := analyzed(t, source)
		got := []string{summarize(scopes.Module)}
		for _, node := range slices.SortedFunc(maps.Keys(scopes.Of), func(a, b Node) int {
			return cmp.Or(cmp.Compare(a.Position().Line, b.Position().Line), cmp.Compare(a.Position().Col, b.Position().Col))
		}) {
			if generic := scopes.TypeParams[node]; generic != nil {
				got = append(got, summarize(generic))
			}
			got = append(got, summarize(scopes.Of[node]))
		}
		assert.Equal(t, want, strings.Join(got, " | "), source)
	}
}

func TestGlobalBindings(t *testing.T) {
	body, scopes := analyzed(t, "a = 1\ndef f():\n global b\n return [c for x in a]")
	assert.Equal(t, map[string]Binding{"a": ImplicitGlobal, "f": ImplicitGlobal}, scopes.Module.Bindings)
	function := scopes.Of[body[1]]
	assert.Equal(t, map[string]Binding{"a": ImplicitGlobal, "b": DeclaredGlobal, "c": ImplicitGlobal}, function.Bindings)
	assert.Same(t, scopes.Module, function.Parent)
	assert.Equal(t, map[string]Binding{"x": Local}, scopes.Of[body[1].(*FunctionDef).Body[1].(*Return).Value].Bindings)
}

func TestMangle(t *testing.T) {
	for _, c := range [][3]string{
		{"A", "__x", "_A__x"}, {"__A", "__x_", "_A__x_"}, {"A", "__x__", "__x__"}, {"A", "_x", "_x"},
		{"", "__x", "__x"}, {"__", "__x", "__x"}, {"A", "__x.y", "__x.y"},
	} {
		assert.Equal(t, c[2], Mangle(c[0], c[1]))
	}
}
