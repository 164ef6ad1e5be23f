package kernel

import (
	"context"
	"errors"
	"slices"
)

// maxMatrixLength is the longest word whose bulls and cows fit a byte. Two words of 21
// symbols can give 253 different replies.
const maxMatrixLength = 21

// ErrTooManyClasses says that the classes of a probe cannot be told apart by a byte.
var ErrTooManyClasses = errors.New("a probe has more than 255 classes")

// A Matrix has a byte for each pair of a secret and a probe. It is 0 if the
// probe wins. Under one probe, secrets with equal bytes are in one class.
type Matrix struct {
	Rows      [][]byte // by secret, then by probe
	Cells     []byte   // the rows, end to end
	Codes     int      // every byte is less than this
	Symmetric bool     // Rows[i][j] equals Rows[j][i]
}

// FitsByte reports whether a byte is known to hold the feedback of any two words of this
// length. For such words, [Index.Matrix] can use the vector routines.
func (ix *Index) FitsByte(length int) bool {
	return ix.style == counts && length <= maxMatrixLength || ix.style == marks && length <= byteMarks
}

// Matrix works out the feedback of all pairs of two sets, neither of them empty.
// Unless the words have one length that [Index.FitsByte], it is far slower, and
// may fail with [ErrTooManyClasses].
func (ix *Index) Matrix(ctx context.Context, kernel Routines, secrets, probes []int32) (*Matrix, error) {
	// A kernel always writes 512 bytes at a time, so its last write may reach past the end of the matrix.
	cells := make([]byte, len(secrets)*len(probes)+lanes)
	t := &Matrix{Cells: cells[:len(cells)-lanes]}
	t.Rows = slices.Collect(slices.Chunk(t.Cells, len(probes)))

	length, fill := ix.Length(probes[0]), ix.fillByPairs
	otherLength := func(id int32) bool { return ix.Length(id) != length }
	if ix.FitsByte(length) && !slices.ContainsFunc(secrets, otherLength) && !slices.ContainsFunc(probes, otherLength) {
		fill = ix.fillByRows
	}
	if err := fill(ctx, t, kernel, secrets, probes); err != nil {
		return nil, err
	}
	return t, nil
}

// fillByRows fills a matrix with the vector routines, for one secret and 512 probes at a
// time.
func (ix *Index) fillByRows(ctx context.Context, t *Matrix, kernel Routines, secrets, probes []int32) error {
	pool, m, length := ix.NewPool(probes), newRowMaker(ix, kernel), ix.Length(probes[0])
	if pool.planes == nil {
		return ix.fillByPairs(ctx, t, kernel, secrets, probes)
	}
	var wide [maxDigits]row
	for s, secret := range secrets {
		if err := ctx.Err(); err != nil {
			return err
		}
		m.setSecret(secret, length)
		for b := range pool.blocks() {
			dst := (*row)(t.Cells[s*len(probes)+b*lanes:][:lanes])
			block, used := pool.planes[b*ix.features:], len(pool.block(b))
			if m.digits == 1 {
				m.fillByte(dst, block, used)
				continue
			}
			// The feedback comes as two digits, of which the low one is never above the
			// high one. So high*(high+1)/2 + low numbers all such pairs without gaps, and
			// fits a byte.
			m.fill(wide[:], block, used)
			for lane, high := range wide[1][:used] {
				dst[lane] = byte(int(high)*int(high+1)/2) + wide[0][lane]
			}
		}
	}
	t.Codes, t.Symmetric = m.codes, ix.style == counts && slices.Equal(secrets, probes)
	if m.digits > 1 {
		t.Codes = (length + 1) * (length + 2) / 2
	}
	return nil
}

// fillByPairs fills a matrix one probe at a time. Each probe numbers its classes in the
// order in which they appear, so bytes of different columns are not comparable.
func (ix *Index) fillByPairs(ctx context.Context, t *Matrix, _ Routines, secrets, probes []int32) error {
	column := make([]byte, len(secrets))
	for p, probe := range probes {
		if err := ctx.Err(); err != nil {
			return err
		}
		classes, ok := ix.Number(column, probe, secrets)
		if !ok {
			return ErrTooManyClasses
		}
		t.Codes = max(t.Codes, classes+1)
		for s, class := range column {
			t.Rows[s][p] = class
		}
	}
	return nil
}
