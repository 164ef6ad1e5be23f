package store

import (
	"bytes"
	"io"

	"github.com/natefinch/atomic"
)

// replace fills a temporary file beside path, and renames it to path. The
// library that does this on other systems does not build for Windows.
func replace(path string, fill func(io.Writer) error) error {
	var data bytes.Buffer
	if err := fill(&data); err != nil {
		return err
	}
	return atomic.WriteFile(path, &data)
}
