//go:build unix && !linux

package sandbox

func playSystemRole(string) {}

func doSystemCommand(string, string) string { return "" }
