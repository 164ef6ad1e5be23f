//go:build !linux

package process

func landlockVersion() int { return 0 }
