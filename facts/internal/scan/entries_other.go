//go:build !linux

package scan

func readEntries(dir, prefix string) ([]entry, error) { return readPortably(dir, prefix) }
