package object

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math/big"
)

// An id is a serial number, given out when it is first asked for, and dressed as an address. So a
// snippet prints the same ids in every run, and none is ever used twice. Values that are one object
// whenever they are equal have ids made from their content, which end in other bits.
const (
	firstAddress = 0x7f0000000000
	addressStep  = 16
	intTag       = 1
	bytesTag     = 5
)

// identities holds the serials of the objects that have no field for one, without keeping them alive.
type identities struct {
	last    int64
	serials map[weakAddress]int64
	// sweepAt is the size at which the dead are dropped from serials.
	sweepAt int
}

func (ids *identities) of(v Value) int64 {
	switch v := v.(type) {
	case *Instance:
		return ids.stored(&v.serial)
	case *Class:
		if v.isHeap {
			return ids.stored(&v.serial)
		}
	case *Function:
		return ids.stored(&v.serial)
	case Bool:
		return -1 - v.Int()
	case noneType:
		return -3
	case notImplementedType:
		return -4
	case ellipsisType:
		return -5
	}
	key := weakAddressOf(v)
	serial, isKnown := ids.serials[key]
	if !isKnown {
		ids.makeRoom()
		ids.serials[key] = ids.stored(&serial)
	}
	return serial
}

func (ids *identities) stored(serial *int64) int64 {
	if *serial == 0 {
		ids.last++
		*serial = ids.last
	}
	return *serial
}

func (ids *identities) makeRoom() {
	if ids.serials == nil {
		ids.serials = map[weakAddress]int64{}
	}
	if len(ids.serials) >= ids.sweepAt {
		maps.DeleteFunc(ids.serials, func(key weakAddress, _ int64) bool { return key.Value() == nil })
		ids.sweepAt = 2*len(ids.serials) + 1024
	}
}

// ID is Python's id.
func (t *Thread) ID(v Value) Value {
	switch v := v.(type) {
	case Int:
		// Zigzag, so that no id is negative.
		folded := uint64(v<<1) ^ uint64(v>>63)
		if folded < 1<<59 {
			return t.Int(int64(folded*addressStep | intTag))
		}
		return taggedID(new(big.Int).SetUint64(folded), intTag)
	case Bytes:
		sum := sha256.Sum256([]byte(v))
		return taggedID(new(big.Int).SetBytes(sum[:16]), bytesTag)
	}
	return t.Int(firstAddress + addressStep*t.identities.of(v))
}

func taggedID(n *big.Int, tag int64) Value {
	return NewBigInt(n.Add(n.Mul(n, big.NewInt(addressStep)), big.NewInt(tag)))
}

// Address is v's id as a default repr shows it.
func (t *Thread) Address(v Value) string {
	id := t.ID(v)
	if large, ok := id.(*BigInt); ok {
		return fmt.Sprintf("0x%x", large.Big())
	}
	return fmt.Sprintf("0x%012x", id)
}

// HashIdentity is object.__hash__.
func (t *Thread) HashIdentity(v Value) int64 {
	switch v.(type) {
	case Int, Bytes:
		return t.Hash(t.ID(v))
	}
	return firstAddress/addressStep + t.identities.of(v)
}
