package ipaddress

import (
	"fmt"
	"math/big"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	o "github.com/periscope/periscope/sandbox/internal/object"
)

const decimalDigits = "0123456789"

func quoted(t *o.Thread, text string) string { return t.Repr(o.NewStr(text)) }

// faultInV4 says why netip refused an address, in Python's words.
func faultInV4(t *o.Thread, text string) string {
	if strings.Count(text, ".") != 3 {
		return "Expected 4 octets"
	}
	for octet := range strings.SplitSeq(text, ".") {
		switch n, _ := strconv.Atoi(octet); {
		case octet == "":
			return "Empty octet not permitted"
		case strings.Trim(octet, decimalDigits) != "":
			return "Only decimal digits permitted in " + quoted(t, octet)
		case len(octet) > 3:
			return "At most 3 characters permitted in " + quoted(t, octet)
		case len(octet) > 1 && octet[0] == '0':
			return "Leading zeros are not permitted in " + quoted(t, octet)
		case n > 255:
			return fmt.Sprintf("Octet %d (> 255) not permitted", n)
		}
	}
	return ""
}

func faultInV6(t *o.Thread, text string) string {
	parts := strings.SplitN(text, ":", 11)
	if len(parts) < 3 {
		return "At least 3 parts expected"
	}
	if last := parts[len(parts)-1]; strings.Contains(last, ".") {
		if fault := faultInV4(t, last); fault != "" {
			return fault + " in " + quoted(t, last)
		}
		parts = append(parts[:len(parts)-1], "0", "0")
	}
	if fault := faultInColons(parts); fault != "" {
		return fault
	}
	for _, part := range parts {
		if strings.Trim(part, decimalDigits+"abcdefABCDEF") != "" {
			return "Only hex digits permitted in " + quoted(t, part)
		} else if len(part) > 4 {
			return "At most 4 characters permitted in " + quoted(t, part)
		}
	}
	return "Expected at most 7 other parts with '::'"
}

func faultInColons(parts []string) string {
	last := len(parts) - 1
	gap := slices.Index(parts[1:last], "") + 1
	switch {
	case len(parts) > 9:
		return "At most 8 colons permitted"
	case gap > 0 && slices.Contains(parts[gap+1:last], ""):
		return "At most one '::' permitted"
	case gap == 0 && len(parts) != 8:
		return "Exactly 8 parts expected without '::'"
	case parts[0] == "" && gap != 1:
		return "Leading ':' only permitted as part of '::'"
	case parts[last] == "" && gap != last-1:
		return "Trailing ':' only permitted as part of '::'"
	}
	return ""
}

func (f *family) parseAddress(t *o.Thread, text string) netip.Addr {
	bare, scope, hasScope := strings.Cut(text, "%")
	switch parsed, err := netip.ParseAddr(text); {
	case strings.Contains(text, "/"):
		panic(addressValueError.Errorf("Unexpected '/' in %s", quoted(t, text)))
	case f == v6 && hasScope && (scope == "" || strings.Contains(scope, "%")):
		panic(addressValueError.Errorf("Invalid IPv6 address: \"%s\"", quoted(t, text)))
	case err == nil && parsed.BitLen() == f.bits:
		return parsed
	case text == "":
		panic(addressValueError.Errorf("Address cannot be empty"))
	case f == v4:
		panic(addressValueError.Errorf("%s in %s", faultInV4(t, text), quoted(t, text)))
	}
	panic(addressValueError.Errorf("%s in %s", faultInV6(t, bare), quoted(t, bare)))
}

func (f *family) fromNumber(t *o.Thread, number o.Value) netip.Addr {
	n := o.BigOf(number)
	if n.Sign() < 0 {
		panic(addressValueError.Errorf("%s (< 0) is not permitted as an IPv%d address", t.Repr(number), f.version))
	} else if n.BitLen() > f.bits {
		panic(addressValueError.Errorf("%s (>= 2**%d) is not permitted as an IPv%d address", t.Repr(number), f.bits, f.version))
	}
	return fromBytes(n.FillBytes(make([]byte, f.bits/8)))
}

// fromBytes takes 4 or 16 bytes.
func fromBytes(data []byte) netip.Addr {
	ip, _ := netip.AddrFromSlice(data)
	return ip
}

func numberOf(ip netip.Addr) o.Value { return o.NewBigInt(new(big.Int).SetBytes(ip.AsSlice())) }

func (f *family) readAddress(t *o.Thread, v o.Value) netip.Addr {
	if number := o.AsInt(v); number != nil {
		return f.fromNumber(t, number)
	}
	data, ok := o.As[o.Bytes](v)
	if !ok {
		return f.parseAddress(t, t.Str(v))
	} else if len(data) != f.bits/8 {
		panic(addressValueError.Errorf("%s (len %d != %d) is not permitted as an IPv%d address", t.Repr(v), len(data), f.bits/8, f.version))
	}
	return fromBytes([]byte(data))
}

func inverted(data []byte) []byte {
	for i := range data {
		data[i] = ^data[i]
	}
	return data
}

// readLength takes a prefix length or, for IPv4, a netmask or a hostmask.
func (f *family) readLength(t *o.Thread, v o.Value) int {
	text := t.Str(v)
	if length, err := strconv.ParseUint(text, 10, 8); err == nil && int(length) <= f.bits {
		return int(length)
	}
	if mask, err := netip.ParseAddr(text); err == nil && mask.Is4() && f == v4 {
		for _, candidate := range []net.IPMask{mask.AsSlice(), inverted(mask.AsSlice())} {
			if length, bits := candidate.Size(); bits != 0 {
				return length
			}
		}
	}
	panic(netmaskValueError.Errorf("%s is not a valid netmask", t.Repr(v)))
}

// readPrefixed reads an address with an optional prefix length.
func (f *family) readPrefixed(t *o.Thread, v o.Value) (ip netip.Addr, length int) {
	parts := []o.Value{v}
	if tuple, ok := o.As[*o.Tuple](v); ok {
		if parts = tuple.Items; len(parts) != 1 {
			parts = t.Unpack(v, 2)
		}
	} else if o.AsInt(v) == nil && !o.IsInstance(v, o.BytesClass) {
		if parts = o.NewStrList(strings.SplitN(t.Str(v), "/", 3)).Items; len(parts) > 2 {
			panic(addressValueError.Errorf("Only one '/' permitted in %s", t.Repr(v)))
		}
	}
	if ip = f.readAddress(t, parts[0]); ip.Zone() != "" {
		panic(o.Unsupported("an IPv6 scope in a network or an interface"))
	} else if len(parts) == 1 {
		return ip, f.bits
	}
	return ip, f.readLength(t, parts[1])
}
