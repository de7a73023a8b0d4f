package hashlib

import (
	"golang.org/x/crypto/scrypt"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

const (
	scryptBlock   = 128
	defaultMaxMem = 32 << 20
	// mostScryptBlocks and longestScryptKey bound work that can't be interrupted, to about half a second.
	mostScryptBlocks = 1 << 20
	longestScryptKey = 1 << 20
)

func stretchKey(t *o.Thread, a []o.Value) o.Value {
	password, salt := o.BytesLike(a[0]), o.BytesLike(a[1])
	n, r, p, maxMem, size := t.Index(a[2]), t.Index(a[3]), t.Index(a[4]), t.Index(a[5]), t.Index(a[6])
	if maxMem == 0 {
		maxMem = defaultMaxMem
	}
	switch {
	case n < 2 || n&(n-1) != 0:
		panic(o.ValueError.Errorf("n must be a power of 2."))
	case size < 1:
		panic(o.ValueError.Errorf("dklen must be greater than 0 and smaller than 2147483647"))
	case r < 1 || p < 1 || scryptBlock*float64(r)*(float64(n)+float64(p)+2) > float64(maxMem):
		panic(o.ValueError.Errorf("Invalid parameter combination for n, r, p, maxmem."))
	case float64(n)*float64(r)*float64(p) > mostScryptBlocks || size > longestScryptKey || len(salt)*max(r*p, size) > 1<<28:
		panic(o.Unsupported("scrypt with this much work"))
	}
	t.Reserve(r*(n+p), scryptBlock)
	key, err := scrypt.Key([]byte(password), []byte(salt), n, r, p, size)
	if err != nil {
		panic(o.ValueError.Errorf("%v", err))
	}
	return o.Bytes(key)
}
