package ipaddress

import (
	"cmp"
	"math/big"
	"net"
	"net/netip"
	"slices"
	"strconv"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

var generatorClass = o.NewIteratorClass("generator").Final()

type network struct{ netip.Prefix }

func newNetwork(ip netip.Addr, length int) *network {
	return &network{netip.PrefixFrom(ip, length).Masked()}
}

func (n *network) Type() *o.Type { return familyOf(n.Addr()).network.AsType() }

func (n *network) suffix() string { return "/" + strconv.Itoa(n.Bits()) }

func (n *network) mask() []byte { return net.CIDRMask(n.Bits(), n.Addr().BitLen()) }

func (n *network) last() netip.Addr {
	data := inverted(n.mask())
	for i, b := range n.Addr().AsSlice() {
		data[i] |= b
	}
	return fromBytes(data)
}

func (n *network) bounds() (first, last netip.Addr) { return n.Addr(), n.last() }

func (n *network) hostBits() int { return n.Addr().BitLen() - n.Bits() }

func (n *network) size() o.Value {
	return o.NewBigInt(new(big.Int).Lsh(big.NewInt(1), uint(n.hostBits())))
}

func (n *network) holds(other *network) bool {
	return n.Bits() <= other.Bits() && n.Contains(other.Addr())
}

func compareNetworks(a, b *network) int {
	return cmp.Or(a.Addr().Compare(b.Addr()), cmp.Compare(a.Bits(), b.Bits()))
}

// walk yields pieces from first to last. piece makes the one that starts at an address.
func walk(first, last netip.Addr, piece func(start netip.Addr) ranged) o.Value {
	return o.NewIterator(generatorClass, func() o.Value {
		if !first.IsValid() || last.Less(first) {
			return nil
		}
		next := piece(first)
		_, end := next.bounds()
		first = end.Next()
		return next
	})
}

func addresses(first, last netip.Addr) o.Value {
	return walk(first, last, func(ip netip.Addr) ranged { return plain(ip) })
}

// cover yields the fewest networks that make up a range.
func cover(first, last netip.Addr) o.Value {
	return walk(first, last, func(start netip.Addr) ranged {
		for length := 0; ; length++ {
			if n := newNetwork(start, length); n.Addr() == start && !last.Less(n.last()) {
				return n
			}
		}
	})
}

func summarize(_ *o.Thread, a []o.Value) o.Value {
	first, isFirst := o.As[*address](a[0])
	last, isLast := o.As[*address](a[1])
	if !isFirst || !isLast {
		panic(o.TypeError.Errorf("first and last must be IP addresses, not networks"))
	}
	if requireOneVersion(first, last); last.ip.Less(first.ip) {
		panic(o.ValueError.Errorf("last IP address must be greater than first"))
	}
	return cover(first.ip.WithZone(""), last.ip.WithZone(""))
}

func collapse(t *o.Thread, a []o.Value) o.Value {
	var all []*network
	for _, item := range t.Collect(a[0]) {
		n, ok := o.As[*network](item)
		if single, isAddress := o.As[*address](item); isAddress {
			n = newNetwork(single.ip, single.ip.BitLen())
		} else if !ok {
			panic(o.TypeError.Errorf("%s is not an address or a network", t.Repr(item)))
		}
		all = append(all, n)
		requireOneVersion(n, all[0])
	}
	slices.SortFunc(all, func(a, b *network) int {
		t.Tick()
		return compareNetworks(a, b)
	})
	merged := o.NewList(nil)
	for len(all) > 0 {
		first, last := all[0].bounds()
		for ; len(all) > 0 && !last.Less(all[0].Addr().Prev()); all = all[1:] {
			if t.Tick(); last.Less(all[0].last()) {
				last = all[0].last()
			}
		}
		for n := range t.Each(cover(first, last)) {
			merged.Append(t, n)
		}
	}
	return t.IterValue(merged)
}

func defineMasks[T ranged](c *o.Class, networkOf func(T) *network) {
	o.Getter(c, "with_prefixlen", func(_ *o.Thread, self T) o.Value { return o.NewStr(textOf(self)) })
	add := func(name string, mask func(*network) []byte) {
		o.Getter(c, name, func(_ *o.Thread, self T) o.Value { return plain(fromBytes(mask(networkOf(self)))) })
		o.Getter(c, "with_"+name, func(_ *o.Thread, self T) o.Value {
			return o.NewStr(firstOf(self).String() + "/" + fromBytes(mask(networkOf(self))).String())
		})
	}
	add("netmask", (*network).mask)
	add("hostmask", func(n *network) []byte { return inverted(n.mask()) })
}

func (f *family) defineNetwork(c *o.Class) {
	f.defineShared(c)
	defineOrder(c, compareNetworks)
	defineMasks(c, func(n *network) *network { return n })
	defineNesting(c)
	o.Constructor(c, "def "+c.Name+"(address, strict=True)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		ip, length := f.readPrefixed(t, a[0])
		n := newNetwork(ip, length)
		if n.Addr() != ip && t.Truth(a[1]) {
			panic(o.ValueError.Errorf("%s/%d has host bits set", ip, length))
		}
		return n
	})
	o.Getter(c, "network_address", func(_ *o.Thread, n *network) o.Value { return plain(n.Addr()) })
	o.Getter(c, "broadcast_address", func(_ *o.Thread, n *network) o.Value { return plain(n.last()) })
	o.Getter(c, "prefixlen", func(_ *o.Thread, n *network) o.Value { return o.Int(n.Bits()) })
	o.Getter(c, "num_addresses", func(_ *o.Thread, n *network) o.Value { return n.size() })
	o.Method(c, "def __iter__()", func(_ *o.Thread, n *network, _ []o.Value) o.Value { return addresses(n.bounds()) })
	o.Method(c, "def hosts()", func(_ *o.Thread, n *network, _ []o.Value) o.Value {
		switch {
		case n.hostBits() == 0:
			return o.NewList([]o.Value{plain(n.Addr())})
		case n.hostBits() == 1:
			return addresses(n.bounds())
		case f == v4:
			return addresses(n.Addr().Next(), n.last().Prev())
		}
		return addresses(n.Addr().Next(), n.last())
	})
	o.Method(c, "def __getitem__(n)", func(t *o.Thread, n *network, a []o.Value) o.Value {
		index := t.IndexValue(a[0])
		if t.Test(o.Lt, index, o.Int(0)) {
			index = t.Binary(o.Add, index, n.size())
		}
		if t.Test(o.Lt, index, o.Int(0)) || t.Test(o.Ge, index, n.size()) {
			panic(o.IndexError.Errorf("address out of range"))
		}
		return plain(f.fromNumber(t, t.Binary(o.Add, numberOf(n.Addr()), index)))
	})
	o.Method(c, "def __contains__(other)", func(_ *o.Thread, n *network, a []o.Value) o.Value {
		single, ok := rangedOf[ranged](a[0]).(*address)
		return o.Bool(ok && n.Contains(single.ip.WithZone("")))
	})
}

// rangedOf fails as CPython does, at the first attribute that it looks for.
func rangedOf[T ranged](v o.Value) T {
	r, ok := o.As[T](v)
	if !ok {
		panic(o.AttributeError.Errorf("'%s' object has no attribute '_version'", o.TypeName(v)))
	}
	return r
}

// lengthChange reads prefixlen_diff and new_prefix. direction is 1 for subnets and -1 for supernets.
func (n *network) lengthChange(t *o.Thread, a []o.Value, direction int, expected string) int {
	bounded := func(v o.Value) int { return max(min(t.Index(v), 1<<31), -1<<31) }
	if a[1] == o.None {
		return bounded(a[0])
	}
	change := (bounded(a[1]) - n.Bits()) * direction
	if change < 0 {
		panic(o.ValueError.Errorf("new prefix must be %s", expected))
	} else if t.Index(a[0]) != 1 {
		panic(o.ValueError.Errorf("cannot set prefixlen_diff and new_prefix"))
	}
	return change
}

func subnets(t *o.Thread, n *network, a []o.Value) o.Value {
	length := n.Bits()
	if n.hostBits() > 0 {
		length += n.lengthChange(t, a, 1, "longer")
	}
	if length < n.Bits() {
		panic(o.ValueError.Errorf("prefix length diff must be > 0"))
	} else if length > n.Addr().BitLen() {
		panic(o.ValueError.Errorf("prefix length diff %d is invalid for netblock %s", length, n))
	}
	return walk(n.Addr(), n.last(), func(start netip.Addr) ranged { return newNetwork(start, length) })
}

func supernet(t *o.Thread, n *network, a []o.Value) o.Value {
	if n.Bits() == 0 {
		return n
	}
	change := n.lengthChange(t, a, -1, "shorter")
	if change < 0 || change > n.Bits() {
		panic(o.ValueError.Errorf("current prefixlen is %d, cannot have a prefixlen_diff of %d", n.Bits(), change))
	}
	return newNetwork(n.Addr(), n.Bits()-change)
}

// exclude halves the network down to the hole, and keeps the other half each time.
func exclude(t *o.Thread, n, hole *network) o.Value {
	if !n.holds(hole) {
		panic(o.ValueError.Errorf("%s not contained in %s", hole, n))
	}
	var kept []o.Value
	for length := n.Bits() + 1; length <= hole.Bits(); length++ {
		data := hole.Addr().AsSlice()
		data[(length-1)/8] ^= 0x80 >> ((length - 1) % 8)
		kept = append(kept, newNetwork(fromBytes(data), length))
	}
	return t.IterValue(o.NewList(kept))
}

func defineNesting(c *o.Class) {
	o.Method(c, "def subnets(prefixlen_diff=1, new_prefix=None)", subnets)
	o.Method(c, "def supernet(prefixlen_diff=1, new_prefix=None)", supernet)
	o.Method(c, "def overlaps(other)", func(_ *o.Thread, n *network, a []o.Value) o.Value {
		return o.Bool(n.Overlaps(rangedOf[*network](a[0]).Prefix))
	})
	relate := func(name string, answer func(t *o.Thread, n, other *network) o.Value) {
		o.Method(c, "def "+name+"(other)", func(t *o.Thread, n *network, a []o.Value) o.Value {
			other, ok := o.As[*network](a[0])
			if !ok {
				panic(o.TypeError.Errorf("%s is not a network object", t.Str(a[0])))
			}
			requireOneVersion(n, other)
			return answer(t, n, other)
		})
	}
	relate("subnet_of", func(_ *o.Thread, n, other *network) o.Value { return o.Bool(other.holds(n)) })
	relate("supernet_of", func(_ *o.Thread, n, other *network) o.Value { return o.Bool(n.holds(other)) })
	relate("compare_networks", func(_ *o.Thread, n, other *network) o.Value { return o.Int(compareNetworks(n, other)) })
	relate("address_exclude", exclude)
}
