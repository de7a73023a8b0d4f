// Package hashlib is Python's hashlib and hmac modules.
package hashlib

import (
	"crypto/hmac"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"crypto/subtle"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash"
	"slices"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var (
	hashClass       = o.NewClass("_hashlib.HASH")
	extendableClass = o.NewClass("_hashlib.HASHXOF", hashClass)
	blake2bClass    = o.NewClass("_blake2.blake2b").Final()
	blake2sClass    = o.NewClass("_blake2.blake2s").Final()
	hmacClass       = o.NewClass("hmac.HMAC")
)

func init() {
	o.RegisterModule("hashlib", load)
	o.RegisterModule("hmac", loadHMAC)
	hashClass.Define(defineHash)
	extendableClass.Define(defineExtendable)
	blake2bClass.Define(func(c *o.Class) { defineBlake2[uint64](c) })
	blake2sClass.Define(func(c *o.Class) { defineBlake2[uint32](c) })
	hmacClass.Define(defineHMAC)
}

// algorithm is a hash that takes no parameters.
type algorithm struct {
	name  string
	start func() hash.Hash
}

func algorithms() []algorithm {
	return []algorithm{
		{"md5", md5.New},
		{"sha1", sha1.New},
		{"sha224", sha256.New224},
		{"sha256", sha256.New},
		{"sha384", sha512.New384},
		{"sha512", sha512.New},
		{"sha3_224", func() hash.Hash { return sha3.New224() }},
		{"sha3_256", func() hash.Hash { return sha3.New256() }},
		{"sha3_384", func() hash.Hash { return sha3.New384() }},
		{"sha3_512", func() hash.Hash { return sha3.New512() }},
		{"shake_128", func() hash.Hash { return shake{sha3.NewSHAKE128(), sha3.NewSHAKE128} }},
		{"shake_256", func() hash.Hash { return shake{sha3.NewSHAKE256(), sha3.NewSHAKE256} }},
		{"sha512_224", sha512.New512_224},
		{"sha512_256", sha512.New512_256},
	}
}

// digest is a hash object, or an HMAC.
type digest struct {
	class *o.Class
	name  string
	state hash.Hash
}

func (d *digest) Type() *o.Type { return d.class.AsType() }

func (a algorithm) new() *digest {
	if strings.HasPrefix(a.name, "shake") {
		return &digest{extendableClass, a.name, a.start()}
	}
	return &digest{hashClass, a.name, a.start()}
}

// named starts a hash. Names may also have OpenSSL's spelling, as in "SHA-256".
func named(t *o.Thread, v o.Value) *digest {
	name, ok := o.As[*o.Str](v)
	if !ok {
		panic(o.TypeError.Errorf("name must be a string"))
	}
	given := strings.ToLower(name.String())
	spelled := strings.NewReplacer("sha-", "sha", "sha2-", "sha", "shake1", "shake_1", "shake2", "shake_2", "-", "_", "/", "_").Replace(given)
	for _, a := range algorithms() {
		if a.name == spelled {
			return a.new()
		}
	}
	for _, class := range []*o.Class{blake2bClass, blake2sClass} {
		if class.Name == given {
			return t.Call(class).(*digest)
		}
	}
	panic(o.ValueError.Errorf("unsupported hash type %s", name))
}

func must[T any](result T, err error) T {
	if err != nil {
		panic(o.ValueError.Errorf("%s", err))
	}
	return result
}

func (d *digest) copy() *digest {
	cloner, ok := d.state.(hash.Cloner)
	if !ok {
		panic(o.Unsupported("copying a " + d.name + " hash"))
	}
	return &digest{d.class, d.name, must(cloner.Clone())}
}

// start returns a new hash in the state that d is in.
func (d *digest) start() hash.Hash { return d.copy().state }

// keyed returns an HMAC. The wrapper stops the library from swapping SHA-3 for a form that can't be copied.
func (d *digest) keyed(key string) hash.Hash {
	if d.class == extendableClass || d.class == hmacClass {
		panic(o.ValueError.Errorf("%s can't be used for an HMAC", d.name))
	}
	return hmac.New(func() hash.Hash { return struct{ hash.Cloner }{d.start().(hash.Cloner)} }, []byte(key))
}

// update does nothing for an argument that was left out.
func (d *digest) update(t *o.Thread, v o.Value) *digest {
	if v == nil {
		return d
	}
	data, ok := o.AsBytes(v)
	if o.IsInstance(v, o.StrClass) {
		panic(o.TypeError.Errorf("Strings must be encoded before hashing"))
	} else if !ok {
		panic(o.TypeError.Errorf("object supporting the buffer API required"))
	}
	const pieceSize = 1 << 16
	for ; data != ""; data = data[min(len(data), pieceSize):] {
		t.Tick()
		d.state.Write([]byte(data[:min(len(data), pieceSize)]))
	}
	return d
}

func defineDigest(c *o.Class) {
	o.Getter(c, "name", func(_ *o.Thread, d *digest) o.Value { return o.NewStr(d.name) })
	o.Getter(c, "digest_size", func(_ *o.Thread, d *digest) o.Value { return o.Int(d.state.Size()) })
	o.Getter(c, "block_size", func(_ *o.Thread, d *digest) o.Value { return o.Int(d.state.BlockSize()) })
	o.Method(c, "copy()", func(_ *o.Thread, d *digest, _ []o.Value) o.Value { return d.copy() })
	o.Method(c, "digest()", func(_ *o.Thread, d *digest, _ []o.Value) o.Value { return o.Bytes(d.state.Sum(nil)) })
	o.Method(c, "hexdigest()", func(_ *o.Thread, d *digest, _ []o.Value) o.Value {
		return o.NewStr(hex.EncodeToString(d.state.Sum(nil)))
	})
	o.Method(c, "update(msg)", func(t *o.Thread, d *digest, a []o.Value) o.Value {
		d.update(t, a[0])
		return o.None
	})
}

func defineHash(c *o.Class) {
	defineDigest(c)
	o.Method(c, "__repr__()", func(t *o.Thread, d *digest, _ []o.Value) o.Value {
		return o.NewStr(fmt.Sprintf("<%s %s object @ %s>", d.name, o.TypeName(d), t.Address(d)))
	})
}

// shake fits an extendable hash to the interface of the others. Its digest has no size of its own.
type shake struct {
	*sha3.SHAKE
	start func() *sha3.SHAKE
}

func (shake) Size() int             { return 0 }
func (shake) Sum(out []byte) []byte { return out }

func (s shake) Clone() (hash.Cloner, error) {
	twin := shake{s.start(), s.start}
	return twin, twin.UnmarshalBinary(must(s.MarshalBinary()))
}

func defineExtendable(c *o.Class) {
	read := func(t *o.Thread, d *digest, length o.Value, bytesEach int) []byte {
		size := t.Index(length)
		if size < 0 {
			panic(o.ValueError.Errorf("negative digest length"))
		}
		t.Reserve(size, bytesEach)
		out, reader := make([]byte, size), d.start().(shake)
		for piece := range slices.Chunk(out, 1<<16) {
			t.Tick()
			must(reader.Read(piece))
		}
		return out
	}
	o.Method(c, "digest(length)", func(t *o.Thread, d *digest, a []o.Value) o.Value { return o.Bytes(read(t, d, a[0], 1)) })
	o.Method(c, "hexdigest(length)", func(t *o.Thread, d *digest, a []o.Value) o.Value {
		return o.NewStr(hex.EncodeToString(read(t, d, a[0], 2)))
	})
}

func load(t *o.Thread, m *o.Module) {
	guaranteed, available := o.NewSet(), o.NewSet()
	m.Classes(blake2bClass, blake2sClass)
	guaranteed.Update(t, o.NewStrList([]string{"blake2b", "blake2s"}))
	for _, algorithm := range algorithms() {
		if available.Add(t, o.NewStr(algorithm.name)); strings.HasPrefix(algorithm.name, "sha512_") {
			continue
		}
		guaranteed.Add(t, o.NewStr(algorithm.name))
		m.Set(algorithm.name, o.NewFunc("openssl_"+algorithm.name+"(string=?, *, usedforsecurity=True)", func(t *o.Thread, a []o.Value) o.Value {
			return algorithm.new().update(t, a[0])
		}))
	}
	available.Merge(t, guaranteed)
	m.Set("algorithms_guaranteed", guaranteed)
	m.Set("algorithms_available", available)
	m.Func("scrypt(password, *, salt, n, r, p, maxmem=0, dklen=64)", stretchKey)
	m.Func("def new(name, data=?, *, usedforsecurity=True, **kwargs)", func(t *o.Thread, a []o.Value) o.Value {
		name, data, kwargs := a[0], a[1], a[3]
		d, options := named(t, name), kwargs.(*o.Dict)
		if options.Len() == 0 {
			return d.update(t, data)
		}
		if d.class.IsSubclass(hashClass) {
			panic(o.TypeError.Errorf("new() got an unexpected keyword argument '%s'", options.StringKeys()[0]))
		}
		return t.CallWith(d.class, nil, options).(*digest).update(t, data)
	})
	m.Func("def file_digest(fileobj, digest, /)", func(t *o.Thread, a []o.Value) o.Value {
		if t.LookupAttr(a[0], "readinto") == nil {
			panic(o.ValueError.Errorf("'%s' is not a file-like object in binary reading mode.", t.Repr(a[0])))
		}
		reader := "read"
		if t.LookupAttr(a[0], "getvalue") != nil {
			reader = "getvalue"
		}
		return fromDigestmod(t, a[1]).update(t, t.CallMethod(a[0], reader))
	})
	m.Func("pbkdf2_hmac(hash_name, password, salt, iterations, dklen=None)", deriveKey)
}

// deriveKey is PBKDF2. The library's can't be interrupted.
func deriveKey(t *o.Thread, a []o.Value) o.Value {
	hashName, dklen := a[0], a[4]
	o.Text(hashName, "pbkdf2_hmac() argument 'hash_name'")
	password, salt, iterations := o.BytesLike(a[1]), o.BytesLike(a[2]), t.Index(a[3])
	keyed := named(t, hashName).keyed(password)
	size := keyed.Size()
	if iterations < 1 {
		panic(o.ValueError.Errorf("iteration value must be greater than 0."))
	}
	if !o.IsNone(dklen) {
		size = t.Index(dklen)
	}
	if size < 1 {
		panic(o.ValueError.Errorf("key length must be greater than 0."))
	}
	key := t.NewBuilder()
	key.Grow(size)
	for number := uint32(1); key.Len() < size; number++ {
		link, block := binary.BigEndian.AppendUint32([]byte(salt), number), make([]byte, keyed.Size())
		for range iterations {
			t.Tick()
			keyed.Reset()
			keyed.Write(link)
			link = keyed.Sum(link[:0])
			subtle.XORBytes(block, block, link)
		}
		key.Add(string(block))
	}
	return o.Bytes(key.String()[:size])
}
