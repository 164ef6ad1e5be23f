package format

// A Run is two or more white squares in a row or a column that no bar divides.
// In all but variety puzzles, the runs are the entries.
type Run struct {
	Number int
	First  int // the index of its first square
	Row    int // of that square
	Length int
	Down   bool
}

// Runs yields the runs by number, across before down. Only squares that start
// a run are numbered.
func (b *Board) Runs(yield func(Run) bool) {
	number := 0
	for row := range b.Rows {
		for column := range b.Columns {
			i := row*b.Columns + column
			if !b.White(i) {
				continue
			}
			across, down, bars := 1, 1, b.Bars(i)
			if column == 0 || !b.White(i-1) || bars&BarLeft != 0 {
				across = b.reach(i, 1, b.Columns-column, BarLeft)
			}
			if row == 0 || !b.White(i-b.Columns) || bars&BarTop != 0 {
				down = b.reach(i, b.Columns, b.Rows-row, BarTop)
			}
			if across == 1 && down == 1 {
				continue
			}
			number++
			if across > 1 && !yield(Run{number, i, row, across, false}) ||
				down > 1 && !yield(Run{number, i, row, down, true}) {
				return
			}
		}
	}
}

// reach counts the white squares in a line from square i on, until a bar or a square that is not white. It counts
// at most room of them.
func (b *Board) reach(i, step, room int, bar Bars) int {
	n := 1
	for i += step; n < room && b.White(i) && b.Bars(i)&bar == 0; i += step {
		n++
	}
	return n
}

// Step returns the distance from one square of a run to its next.
func (b *Board) Step(down bool) int {
	if down {
		return b.Columns
	}
	return 1
}

// squaresOf lists the squares of a run.
func (b *Board) squaresOf(r Run) []int {
	squares := make([]int, r.Length)
	for n := range squares {
		squares[n] = r.First + n*b.Step(r.Down)
	}
	return squares
}
