//go:build !linux

package main

func keepLongLines() (restore func()) { return func() {} }
