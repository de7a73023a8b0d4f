// Package ipaddress is the ipaddress module, on net/netip.
package ipaddress

import (
	"encoding/hex"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// family is a version of IP, with its classes.
type family struct {
	version, bits           int
	address, iface, network *o.Class
}

var (
	addressValueError = o.NewClass("ipaddress.AddressValueError", o.ValueError)
	netmaskValueError = o.NewClass("ipaddress.NetmaskValueError", o.ValueError)
	v4                = newFamily(4, 32)
	v6                = newFamily(6, 128)
)

func newFamily(version, bits int) *family {
	name := "ipaddress.IPv" + strconv.Itoa(version)
	address := o.NewClass(name + "Address")
	return &family{version, bits, address, o.NewClass(name+"Interface", address), o.NewClass(name + "Network")}
}

func familyOf(ip netip.Addr) *family {
	if ip.Is4() {
		return v4
	}
	return v6
}

func init() {
	for _, f := range []*family{v4, v6} {
		f.address.Define(f.defineAddress)
		f.iface.Define(f.defineInterface)
		f.network.Define(f.defineNetwork)
	}
	o.RegisterModule("ipaddress", load)
}

func load(_ *o.Thread, m *o.Module) {
	m.Classes(addressValueError, netmaskValueError, v4.address, v4.iface, v4.network, v6.address, v6.iface, v6.network)
	m.Set("IPV4LENGTH", o.Int(v4.bits))
	m.Set("IPV6LENGTH", o.Int(v6.bits))
	either := func(what, parameters string, classes ...*o.Class) {
		m.Func("def ip_"+what+parameters, func(t *o.Thread, a []o.Value) (made o.Value) {
			for _, class := range classes {
				fault := t.Try(func() { made = t.Call(class, a...) })
				if fault == nil {
					return made
				} else if !fault.Is(addressValueError) && !fault.Is(netmaskValueError) {
					panic(fault.Again())
				}
			}
			panic(o.ValueError.Errorf("%s does not appear to be an IPv4 or IPv6 %s", t.Repr(a[0]), what))
		})
	}
	either("address", "(address)", v4.address, v6.address)
	either("interface", "(address)", v4.iface, v6.iface)
	either("network", "(address, strict=True)", v4.network, v6.network)
	m.Func("def summarize_address_range(first, last)", summarize)
	m.Func("def collapse_addresses(addresses)", collapse)
	m.Func("def get_mixed_type_key(obj)", mixedTypeKey)
	for _, f := range []*family{v4, v6} {
		m.Func("def v"+strconv.Itoa(f.version)+"_int_to_packed(address)", func(t *o.Thread, a []o.Value) (packed o.Value) {
			if t.Catch(o.OverflowError, func() { packed = t.CallMethod(a[0], "to_bytes", o.Int(f.bits/8)) }) != nil {
				panic(o.ValueError.Errorf("Address negative or too large for IPv%d", f.version))
			}
			return packed
		})
	}
}

func mixedTypeKey(t *o.Thread, a []o.Value) o.Value {
	for _, f := range []*family{v4, v6} {
		if o.IsInstance(a[0], f.network) {
			return o.NewTuple(o.Int(f.version), t.GetAttr(a[0], "network_address"), t.GetAttr(a[0], "netmask"))
		} else if o.IsInstance(a[0], f.address) {
			return o.NewTuple(o.Int(f.version), a[0])
		}
	}
	return o.NotImplemented
}

// ranged is an address, an interface or a network.
type ranged interface {
	o.Value
	// bounds gives its first and last address.
	bounds() (first, last netip.Addr)
	// suffix is "/" and the prefix length, or "".
	suffix() string
}

func firstOf(r ranged) netip.Addr {
	first, _ := r.bounds()
	return first
}

func textOf(r ranged) string { return firstOf(r).String() + r.suffix() }

func isAmong(ip netip.Addr, blocks string) bool {
	for block := range strings.FieldsSeq(blocks) {
		if netip.MustParsePrefix(block).Contains(ip.WithZone("")) {
			return true
		}
	}
	return false
}

// The blocks of IANA's special-purpose registries.
const (
	privateBlocks = `0.0.0.0/8 10.0.0.0/8 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24 192.168.0.0/16
		198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 240.0.0.0/4
		::/128 ::1/128 ::ffff:0:0/96 64:ff9b:1::/48 100::/64 2001::/23 2001:db8::/32 2002::/16 fc00::/7 fe80::/10`
	reachableBlocks = "192.0.0.9/32 192.0.0.10/32 2001:1::1/128 2001:1::2/128 2001:3::/32 2001:4:112::/48 2001:20::/28 2001:30::/28"
	sharedBlock     = "100.64.0.0/10"
	reservedBlocks  = "240.0.0.0/4 ::/3 4000::/2 8000::/2 c000::/3 e000::/4 f000::/5 f800::/6 fe00::/9"
)

// liesIn reports whether one of the blocks holds all of r.
func liesIn(r ranged, blocks string) bool {
	first, last := r.bounds()
	return slices.ContainsFunc(strings.Fields(blocks), func(block string) bool { return isAmong(first, block) && isAmong(last, block) })
}

// unmapped lets an IPv4 address that is mapped into IPv6 answer as itself.
func unmapped(r ranged) ranged {
	if a, ok := r.(*address); ok {
		return plain(a.ip.Unmap())
	}
	return r
}

func isPrivate(r ranged) bool {
	first, last := r.bounds()
	return liesIn(r, privateBlocks) && !isAmong(first, reachableBlocks) && !isAmong(last, reachableBlocks)
}

func (f *family) defineKinds(c *o.Class) {
	o.Getter(c, "is_private", func(_ *o.Thread, r ranged) o.Value { return o.Bool(isPrivate(unmapped(r))) })
	o.Getter(c, "is_global", func(_ *o.Thread, r ranged) o.Value {
		return o.Bool(!isPrivate(unmapped(r)) && !liesIn(unmapped(r), sharedBlock))
	})
	kind := func(name, blocks string) {
		o.Getter(c, "is_"+name, func(_ *o.Thread, r ranged) o.Value {
			first, last := unmapped(r).bounds()
			return o.Bool(isAmong(first, blocks) && isAmong(last, blocks))
		})
	}
	kind("loopback", "127.0.0.0/8 ::1/128")
	kind("multicast", "224.0.0.0/4 ff00::/8")
	kind("link_local", "169.254.0.0/16 fe80::/10")
	kind("unspecified", "0.0.0.0/32 ::/128")
	kind("reserved", reservedBlocks)
	if f == v6 {
		kind("site_local", "fec0::/10")
	}
}

// defineShared defines what addresses and networks do alike.
func (f *family) defineShared(c *o.Class) {
	f.defineKinds(c)
	o.Getter(c, "version", func(*o.Thread, ranged) o.Value { return o.Int(f.version) })
	o.Getter(c, "max_prefixlen", func(*o.Thread, ranged) o.Value { return o.Int(f.bits) })
	o.Getter(c, "compressed", func(_ *o.Thread, r ranged) o.Value { return o.NewStr(textOf(r)) })
	o.Getter(c, "exploded", func(_ *o.Thread, r ranged) o.Value {
		if ip := firstOf(r); ip.Is4In6() && c == f.address {
			return o.NewStr(strings.Repeat("0000:", 5) + "ffff:" + ip.Unmap().String() + r.suffix())
		}
		return o.NewStr(firstOf(r).StringExpanded() + r.suffix())
	})
	o.Method(c, "def __str__()", func(_ *o.Thread, r ranged, _ []o.Value) o.Value { return o.NewStr(textOf(r)) })
	o.Method(c, "def __hash__()", func(_ *o.Thread, r ranged, _ []o.Value) o.Value { return o.Int(o.NewStr(textOf(r)).Hash()) })
	o.Method(c, "def __reduce__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewTuple(o.ClassOf(self), o.NewTuple(t.StrValue(self)), t.CallMethod(self, "__getstate__"))
	})
	o.Method(c, "def __repr__()", func(t *o.Thread, self o.Value, _ []o.Value) o.Value {
		return o.NewStr(o.ClassOf(self).Name + "(" + t.Repr(t.StrValue(self)) + ")")
	})
}

func requireOneVersion(a, b ranged) {
	if familyOf(firstOf(a)) != familyOf(firstOf(b)) {
		panic(o.TypeError.Errorf("%s and %s are not of the same version", textOf(a), textOf(b)))
	}
}

func defineOrder[T ranged](c *o.Class, compare func(a, b T) int) {
	o.DefineComparisons(c, func(_ *o.Thread, op o.Comparison, self T, v o.Value) o.Value {
		other, ok := o.As[T](v)
		if !ok {
			return o.NotImplemented
		}
		if op == o.Eq || op == o.Ne {
			return o.Bool(o.Holds(op, textOf(self), textOf(other)))
		}
		requireOneVersion(self, other)
		return o.Bool(o.Holds(op, compare(self, other), 0))
	})
}

func reversePointer(ip netip.Addr) string {
	labels, zone := strings.Split(ip.String(), "."), ".in-addr.arpa"
	if !ip.Is4() {
		labels, zone = strings.Split(hex.EncodeToString(ip.AsSlice()), ""), ".ip6.arpa"
	}
	slices.Reverse(labels)
	return strings.Join(labels, ".") + zone
}
