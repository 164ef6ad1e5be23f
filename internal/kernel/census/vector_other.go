//go:build !amd64 || purego

package census

func newVector(Matrix, int, string) Census { return nil }
