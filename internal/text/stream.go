package text

import (
	"bufio"
	"compress/gzip"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Stream is [Read] for text that must be answered as it comes. It unpacks gzip and
// follows a byte-order mark. It passes all else on as it is, and has no limit.
func Stream(name string, r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	if start, _ := buffered.Peek(len(gzipMagic)); string(start) == gzipMagic {
		unpacked, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, Errorf(name, 0, "cannot unpack this gzip file: %w", err)
		}
		return transform.NewReader(unpacked, unicode.BOMOverride(transform.Nop)), nil
	}
	return transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)), nil
}
