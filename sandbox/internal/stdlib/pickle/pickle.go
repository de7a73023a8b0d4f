// Package pickle is Python's pickle module. Loading imports and calls only as the snippet itself could.
package pickle

import o "github.com/periscope/periscope/sandbox/internal/object"

const defaultProtocol, highestProtocol = 4, 5

var (
	errorClass      = o.NewClass("_pickle.PickleError", o.ExceptionClass)
	picklingError   = o.NewClass("_pickle.PicklingError", errorClass)
	unpicklingError = o.NewClass("_pickle.UnpicklingError", errorClass)
	picklerClass    = o.NewClass("_pickle.Pickler").WithDict()
	unpicklerClass  = o.NewClass("_pickle.Unpickler").WithDict()
)

func init() {
	o.RegisterModule("pickle", load)
	picklerClass.Define(definePickler)
	unpicklerClass.Define(defineUnpickler)
}

const loadOptions = "*, fix_imports=True, encoding='ASCII', errors='strict', buffers=())"

func load(_ *o.Thread, m *o.Module) {
	m.Classes(errorClass, picklingError, unpicklingError, picklerClass, unpicklerClass)
	m.Set("DEFAULT_PROTOCOL", o.Int(defaultProtocol))
	m.Set("HIGHEST_PROTOCOL", o.Int(highestProtocol))
	m.Unsupported("PickleBuffer", "_Pickler", "_Unpickler")
	m.Func("dumps(obj, protocol=None, *, fix_imports=True, buffer_callback=None)", func(t *o.Thread, a []o.Value) o.Value {
		obj, options := a[0], a[1:]
		return newPickler(t, nil, options).dumps(obj, nil)
	})
	m.Func("dump(obj, file, protocol=None, *, fix_imports=True, buffer_callback=None)", func(t *o.Thread, a []o.Value) o.Value {
		obj, file, options := a[0], a[1], a[2:]
		p := newPickler(t, file, options)
		t.Call(p.write, p.dumps(obj, nil))
		return o.None
	})
	m.Func("loads(data, /, "+loadOptions, func(t *o.Thread, a []o.Value) o.Value {
		data, options := a[0], a[1:]
		u := newUnpickler(t, nil, options)
		u.unread = o.BytesLike(data)
		return u.load(nil)
	})
	m.Func("load(file, "+loadOptions, func(t *o.Thread, a []o.Value) o.Value {
		file, options := a[0], a[1:]
		return newUnpickler(t, file, options).load(nil)
	})
}

func notInitialised(self o.Value, class *o.Class) *o.Exception {
	return errorClass.Errorf("%s.__init__() was not called by %s.__init__()", class.Name, o.TypeName(self))
}

func definePickler(c *o.Class) {
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return &pickler{} })
	o.Method(c, "__init__(file, protocol=None, fix_imports=True, buffer_callback=None)", func(t *o.Thread, p *pickler, a []o.Value) o.Value {
		file, options := a[0], a[1:]
		p.settings, p.memo = newPickler(t, file, options).settings, map[o.Value]int{}
		return o.None
	})
	o.Method(c, "dump(obj, /)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
		p := o.Unwrap(self).(*pickler)
		if p.write == nil {
			panic(notInitialised(self, c))
		}
		t.Call(p.write, p.dumps(a[0], self))
		return o.None
	})
	o.Method(c, "clear_memo()", func(_ *o.Thread, p *pickler, _ []o.Value) o.Value {
		clear(p.memo)
		return o.None
	})
	o.Method(c, "persistent_id(obj, /)", func(*o.Thread, o.Value, []o.Value) o.Value { return o.None })
}

func defineUnpickler(c *o.Class) {
	o.VariadicConstructor(c, func(*o.Thread, *o.Class, []o.Value, []string) o.Value { return &unpickler{} })
	o.Method(c, "__init__(file, "+loadOptions, func(t *o.Thread, u *unpickler, a []o.Value) o.Value {
		file, options := a[0], a[1:]
		fresh := newUnpickler(t, file, options)
		u.input, u.memo = fresh.input, fresh.memo
		return o.None
	})
	o.Method(c, "load()", func(_ *o.Thread, self o.Value, _ []o.Value) o.Value {
		u := o.Unwrap(self).(*unpickler)
		if u.read == nil {
			panic(notInitialised(self, c))
		}
		return u.load(self)
	})
	o.Method(c, "find_class(module_name, global_name, /)", func(t *o.Thread, u *unpickler, a []o.Value) o.Value {
		return u.findClass(t, o.Text(a[0], "find_class() argument 1"), o.Text(a[1], "find_class() argument 2"))
	})
	o.Method(c, "persistent_load(pid, /)", func(*o.Thread, o.Value, []o.Value) o.Value { panic(noPersistentLoad()) })
}

func noPersistentLoad() *o.Exception {
	return unpicklingError.Errorf("A load persistent id instruction was encountered, but no persistent_load function was specified.")
}
