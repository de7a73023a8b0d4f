package ipaddress

import (
	"cmp"
	"net/netip"
	"strconv"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

// address is an address or, with a network, an interface.
type address struct {
	ip      netip.Addr
	network *network
}

func plain(ip netip.Addr) *address { return &address{ip: ip} }

func (a *address) Type() *o.Type {
	if a.network != nil {
		return familyOf(a.ip).iface.AsType()
	}
	return familyOf(a.ip).address.AsType()
}

func (a *address) bounds() (first, last netip.Addr) { return a.ip, a.ip }

func (a *address) suffix() string {
	if a.network != nil {
		return a.network.suffix()
	}
	return ""
}

// compareAddresses puts interfaces after plain addresses, in the order of their networks.
func compareAddresses(a, b *address) int {
	prefix := func(a *address) *network { return cmp.Or(a.network, &network{}) }
	return cmp.Or(compareNetworks(prefix(a), prefix(b)), a.ip.WithZone("").Compare(b.ip.WithZone("")))
}

func (f *family) defineAddress(c *o.Class) {
	f.defineShared(c)
	defineOrder(c, compareAddresses)
	o.Constructor(c, "def "+c.Name+"(address)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value { return plain(f.readAddress(t, a[0])) })
	o.Getter(c, "packed", func(_ *o.Thread, a *address) o.Value { return o.Bytes(a.ip.AsSlice()) })
	o.Getter(c, "reverse_pointer", func(_ *o.Thread, a *address) o.Value { return o.NewStr(reversePointer(a.ip)) })
	o.Method(c, "def __int__()", func(_ *o.Thread, a *address, _ []o.Value) o.Value { return numberOf(a.ip) })
	for _, op := range []o.Operator{o.Add, o.Sub} {
		o.Method(c, "def "+op.Method()+"(other)", func(t *o.Thread, self o.Value, a []o.Value) o.Value {
			if o.AsInt(a[0]) == nil {
				return o.NotImplemented
			}
			return t.Call(o.ClassOf(self), t.Binary(op, t.Call(o.IntClass, self), a[0]))
		})
	}
	o.Method(c, "def __format__(fmt)", f.format)
	if f == v4 {
		o.Getter(c, "ipv6_mapped", func(_ *o.Thread, a *address) o.Value { return plain(netip.AddrFrom16(a.ip.As16())) })
		return
	}
	embedded := func(name, block string, get func(data [16]byte) o.Value) {
		o.Getter(c, name, func(_ *o.Thread, a *address) o.Value {
			if !isAmong(a.ip, block) {
				return o.None
			}
			return get(a.ip.As16())
		})
	}
	embedded("ipv4_mapped", "::ffff:0:0/96", func(data [16]byte) o.Value { return plain(fromBytes(data[12:])) })
	embedded("sixtofour", "2002::/16", func(data [16]byte) o.Value { return plain(fromBytes(data[2:6])) })
	embedded("teredo", "2001::/32", func(data [16]byte) o.Value {
		return o.NewTuple(plain(fromBytes(data[4:8])), plain(fromBytes(inverted(data[12:]))))
	})
	o.Getter(c, "scope_id", func(_ *o.Thread, a *address) o.Value {
		if a.ip.Zone() == "" {
			return o.None
		}
		return o.NewStr(a.ip.Zone())
	})
}

func (f *family) format(t *o.Thread, self *address, a []o.Value) o.Value {
	spec := o.Text(a[0], "__format__() argument")
	if spec == "" || strings.HasSuffix(spec, "s") {
		return o.NewStr(t.Format(o.NewStr(textOf(self)), o.NewStr(spec)))
	}
	rest, hasPrefix := strings.CutPrefix(spec, "#")
	base, isGrouped := strings.CutPrefix(rest, "_")
	if base == "n" {
		base = "x"
		if f == v4 {
			base = "b"
		}
	}
	width, flags, grouping := f.bits, "0", ""
	if base == "x" || base == "X" {
		width /= 4
	} else if base != "b" {
		panic(o.TypeError.Errorf("unsupported format string passed to %s.__format__", o.TypeName(self)))
	}
	if isGrouped {
		width, grouping = width+width/4-1, "_"
	}
	if hasPrefix {
		width, flags = width+2, "#0"
	}
	return o.NewStr(t.Format(numberOf(self.ip), o.NewStr(flags+strconv.Itoa(width)+grouping+base)))
}

func (f *family) defineInterface(c *o.Class) {
	o.Constructor(c, "def "+c.Name+"(address)", func(t *o.Thread, _ *o.Class, a []o.Value) o.Value {
		ip, length := f.readPrefixed(t, a[0])
		return &address{ip, newNetwork(ip, length)}
	})
	networkOf := func(a *address) *network { return cmp.Or(a.network, newNetwork(a.ip, f.bits)) }
	o.Getter(c, "ip", func(_ *o.Thread, a *address) o.Value { return plain(a.ip) })
	o.Getter(c, "network", func(_ *o.Thread, a *address) o.Value { return networkOf(a) })
	defineMasks(c, networkOf)
}
