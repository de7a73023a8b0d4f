package functools

import (
	o "github.com/periscope/periscope/sandbox/internal/object"
	"github.com/periscope/periscope/sandbox/internal/stdlib/collections"
)

var (
	cacheClass       = o.NewClass("functools._lru_cache_wrapper").Final().WithDict()
	keywordMarkClass = o.NewClass("functools._keyword_mark").Final()
)

func init() { cacheClass.Define(defineCache) }

const unbounded = -1

type cache struct {
	o.Attributes
	function o.Value
	// results runs from the least recently used key to the most.
	results               *o.Dict
	maxSize, hits, misses int
	isTyped               bool
}

func (*cache) Type() *o.Type { return cacheClass.AsType() }

// cacheInfo holds an interpreter's CacheInfo, which is made on first use.
type cacheInfo struct{ class *o.Class }

func loadCaches(m *o.Module) {
	m.Func("def cache(user_function, /)", func(t *o.Thread, a []o.Value) o.Value { return newCache(t, a[0], unbounded, false) })
	m.Func("def lru_cache(maxsize=128, typed=False)", func(t *o.Thread, a []o.Value) o.Value {
		maxSize, isTyped := unbounded, t.Truth(a[1])
		switch {
		case o.AsInt(a[0]) != nil:
			maxSize = max(0, t.ClampedIndex(a[0]))
		case o.IsCallable(a[0]):
			return newCache(t, a[0], 128, isTyped)
		case a[0] != o.None:
			panic(o.TypeError.Errorf("Expected first argument to be an integer, a callable, or None"))
		}
		decorator := o.NewFunc("def decorating_function(user_function)", func(t *o.Thread, a []o.Value) o.Value {
			return newCache(t, a[0], maxSize, isTyped)
		})
		decorator.QualName = "lru_cache.<locals>.decorating_function"
		return decorator
	})
}

func newCache(t *o.Thread, function o.Value, maxSize int, isTyped bool) o.Value {
	if !o.IsCallable(function) {
		panic(o.TypeError.Errorf("the first argument must be callable"))
	}
	return updateWrapper(t, &cache{function: function, results: o.NewDict(), maxSize: maxSize, isTyped: isTyped}, function, nil, nil)
}

func (c *cache) key(args []o.Value, names []string) o.Value {
	if len(names) == 0 && !c.isTyped {
		if len(args) == 1 {
			switch args[0].(type) {
			case o.Int, *o.BigInt, *o.Str:
				return args[0]
			}
		}
		return o.NewTuple(args...)
	}
	// The mark is a class that no snippet can name, so no positional call has the same key.
	parts := append(make([]o.Value, 0, 2*len(args)+len(names)+1), args...)
	parts = append(parts, keywordMarkClass)
	for _, name := range names {
		parts = append(parts, o.NewStr(name))
	}
	for i := 0; c.isTyped && i < len(args); i++ {
		parts = append(parts, o.ClassOf(args[i]))
	}
	return o.TupleOf(parts)
}

func callCached(t *o.Thread, c *cache, args []o.Value, names []string) o.Value {
	if c.maxSize == 0 {
		c.misses++
		return t.Invoke(c.function, nil, args, names)
	}
	key := c.key(args, names)
	var result o.Value
	if c.maxSize == unbounded {
		result = c.results.Get(t, key)
	} else {
		result = c.results.MoveToEnd(t, key, true)
	}
	if result != nil {
		c.hits++
		return result
	}
	c.misses++
	result = t.Invoke(c.function, nil, args, names)
	if c.results.SetDefault(t, key, result); c.maxSize != unbounded && c.results.Len() > c.maxSize {
		c.results.PopEnd(false)
	}
	return result
}

func (c *cache) maxSizeValue() o.Value {
	if c.maxSize == unbounded {
		return o.None
	}
	return o.Int(c.maxSize)
}

func defineCache(c *o.Class) {
	o.DictAttribute(c)
	o.Method(c, "__get__(instance, owner=None, /)", func(_ *o.Thread, self o.Value, a []o.Value) o.Value {
		if a[0] == o.None {
			return self
		}
		return &o.BoundMethod{Function: self, Self: a[0]}
	})
	o.Method(c, "__reduce__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value { return t.GetAttr(self, "__qualname__") })
	o.Method(c, "__copy__()", o.ReturnSelf)
	o.Method(c, "__deepcopy__(memo, /)", o.ReturnSelf)
	o.VariadicMethod(c, "__call__", callCached)
	o.Method(c, "cache_info()", func(t *o.Thread, self *cache, _ []o.Value) o.Value {
		info := o.State[cacheInfo](t)
		if info.class == nil {
			info.class = collections.NewNamedTuple(t, "CacheInfo", []string{"hits", "misses", "maxsize", "currsize"}, nil)
			info.class.Set("__module__", o.NewStr("functools"))
		}
		return t.Call(info.class, o.Int(self.hits), o.Int(self.misses), self.maxSizeValue(), o.Int(self.results.Len()))
	})
	o.Method(c, "cache_clear()", func(_ *o.Thread, self *cache, _ []o.Value) o.Value {
		self.results.Clear()
		self.hits, self.misses = 0, 0
		return o.None
	})
	o.Method(c, "cache_parameters()", func(_ *o.Thread, self *cache, _ []o.Value) o.Value {
		parameters := o.NewDict()
		parameters.SetString("maxsize", self.maxSizeValue())
		parameters.SetString("typed", o.Bool(self.isTyped))
		return parameters
	})
}
