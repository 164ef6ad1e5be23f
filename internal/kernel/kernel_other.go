//go:build !(amd64 || arm64) || purego

package kernel

func vectorKernels() []Routines { return nil }
