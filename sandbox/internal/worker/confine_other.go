//go:build !linux

package worker

import "errors"

var errLinuxOnly = errors.New("available on Linux only")

func limitAddressSpace(int64) (int64, error) { return 0, errLinuxOnly }

func filterSystemCalls() (string, error) { return "", errLinuxOnly }

func nameProcess() {}

func codeReleaser() (release func()) { return func() {} }
