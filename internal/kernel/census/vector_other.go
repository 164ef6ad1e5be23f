//go:build !amd64 || purego

package census

func newVector(Table, int, string) Census { return nil }
