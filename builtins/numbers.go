package builtins

import (
	"encoding/json"
	"math/big"
	"reflect"
	"strings"
)

// makeNumbersExact replaces each json.Number that v holds in an interface: an integer by an int64, or a
// *big.Int if it needs one, and any other by a float64. Alone, encoding/json makes floats of them all.
func makeNumbersExact(v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		if !v.CanSet() {
			return
		}
		if number, isNumber := v.Interface().(json.Number); isNumber {
			v.Set(exactNumber(number))
		} else if !v.IsNil() {
			makeNumbersExact(v.Elem())
		}
	case reflect.Pointer:
		makeNumbersExact(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			if f := v.Type().Field(i); f.IsExported() || f.Anonymous {
				makeNumbersExact(v.Field(i))
			}
		}
	case reflect.Slice, reflect.Array:
		for i := 0; i < v.Len() && v.Type().Elem().Kind() != reflect.Uint8; i++ {
			makeNumbersExact(v.Index(i))
		}
	case reflect.Map:
		if !v.CanInterface() {
			return
		}
		for key, member := range v.Seq2() {
			settable := reflect.New(member.Type()).Elem()
			settable.Set(member)
			makeNumbersExact(settable)
			v.SetMapIndex(key, settable)
		}
	}
}

func exactNumber(number json.Number) reflect.Value {
	if strings.ContainsAny(number.String(), ".eE") {
		float, _ := number.Float64() // Python wrote it, so it is in range.
		return reflect.ValueOf(float)
	}
	if small, err := number.Int64(); err == nil {
		return reflect.ValueOf(small)
	}
	large, _ := new(big.Int).SetString(number.String(), 10)
	return reflect.ValueOf(large)
}
