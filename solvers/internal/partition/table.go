package partition

import "context"

// MaxTableLength is the longest word whose feedback fits a byte: two words of
// 21 symbols have 253 possible ones.
const MaxTableLength = 21

// Table returns the feedback of every pair of some words of one length, at
// most MaxTableLength: row i, of len(ids) bytes, belongs to ids[i]. Equal
// bytes mean equal feedback, and the table is symmetric.
func (ix *Index) Table(ctx context.Context, ids []int32) ([]byte, error) {
	// A row is built from the words that have each of its word's features,
	// which takes a step for each feature that a pair shares.
	holders := make([][]int32, ix.features)
	for column, id := range ids {
		for _, feature := range ix.word(id) {
			holders[feature] = append(holders[feature], int32(column))
		}
	}
	var firstCode [256]byte // by symbols in common; the bulls are added to it
	for common := 1; common <= MaxTableLength; common++ {
		firstCode[common] = firstCode[common-1] + byte(common)
	}

	table := make([]byte, len(ids)*len(ids))
	for i, id := range ids {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		row, w := table[i*len(ids):][:len(ids)], ix.word(id)
		clear(row) // writing first spares each fresh page a second fault
		countShared(row, holders, w.copies())
		for column, common := range row {
			row[column] = firstCode[common]
		}
		countShared(row, holders, w.positions())
	}
	return table, nil
}

func countShared(row []byte, holders [][]int32, features []uint32) {
	for _, feature := range features {
		for _, column := range holders[feature] {
			row[column]++
		}
	}
}
