package puzzles

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"unicode/utf8"

	"github.com/tourney/tourney/crossword"
)

// A lattice is a puzzle in the making. As in a British grid, words lie only on
// every second row and column, and have a block at each end. So none runs
// beside or into another, and the entries are exactly the words placed.
type lattice struct {
	rows, columns int
	squares       []rune  // a letter, '#', or 0 while it is free
	uses          []uint8 // a bit for each direction in which a word covers a square
	slots         []slot
	placed        map[string]bool
}

// A slot is where a word lies: on a row or column, from a position in it.
type slot struct {
	direction           crossword.Direction
	line, start, length int
}

func newLattice(rows, columns int) *lattice {
	return &lattice{
		rows: rows, columns: columns,
		squares: make([]rune, rows*columns), uses: make([]uint8, rows*columns),
		placed: make(map[string]bool),
	}
}

// square returns the index in l.squares of letter i of a slot, or -1 if that lies outside the
// grid. The letter may be before or after the slot: i = -1 gives the square in front of it.
func (l *lattice) square(s slot, i int) int {
	row, column := s.line, s.start+i
	if s.direction == crossword.Down {
		row, column = column, row
	}
	if row < 0 || row >= l.rows || column < 0 || column >= l.columns {
		return -1
	}
	return row*l.columns + column
}

// fill places words at random, each crossing an earlier one. In the first two thirds of its tries,
// it takes only slots that start and end on an even row and column, where other words can cross
// them. The shortest length that it allows falls as it goes, so that long words come first and
// short ones fill the gaps.
func (l *lattice) fill(words *stock, random *rand.Rand) {
	tries := 6*len(l.squares) + 100
	pattern := make([]rune, longestWord)
	for try := range tries {
		s := l.randomSlot(2+4*(tries-try)/tries, random)
		if try < tries*2/3 {
			s.start, s.length = s.start&^1, (s.length-1)|1
		}
		if !l.isOpen(s, pattern[:s.length]) {
			continue
		}
		if word := words.match(pattern[:s.length], random); word != nil && !l.placed[string(word)] {
			l.place(s, word)
		}
	}
}

func (l *lattice) randomSlot(shortest int, random *rand.Rand) slot {
	s := slot{direction: crossword.Direction(random.IntN(2))}
	lines, room := l.rows, l.columns
	if s.direction == crossword.Down {
		lines, room = room, lines
	}
	shortest = min(shortest, room)
	s.line = 2 * random.IntN((lines+1)/2)
	s.length = shortest + random.IntN(room-shortest+1)
	s.start = random.IntN(room - s.length + 1)
	return s
}

// isOpen reports whether a word may go in a slot, and if so, leaves the
// letters that are there already in pattern.
func (l *lattice) isOpen(s slot, pattern []rune) bool {
	for _, end := range [2]int{l.square(s, -1), l.square(s, s.length)} {
		if end >= 0 && l.uses[end] != 0 {
			return false
		}
	}
	crosses := len(l.slots) == 0
	for i := range pattern {
		at := l.square(s, i)
		if l.squares[at] == '#' || l.uses[at]&(1<<s.direction) != 0 {
			return false
		}
		pattern[i], crosses = l.squares[at], crosses || l.uses[at] != 0
	}
	return crosses
}

func (l *lattice) place(s slot, word []rune) {
	for i, c := range word {
		at := l.square(s, i)
		l.squares[at] = c
		l.uses[at] |= 1 << s.direction
	}
	for _, end := range [2]int{l.square(s, -1), l.square(s, s.length)} {
		if end >= 0 {
			l.squares[end] = '#'
		}
	}
	l.slots, l.placed[string(word)] = append(l.slots, s), true
}

// plantErrors changes one to three letters, each of which spoils a word, and
// reports whether it could.
func (l *lattice) plantErrors(words *stock, random *rand.Rand) bool {
	for left, try := 1+random.IntN(3), 0; left > 0 && try < 200; try++ {
		s := l.slots[random.IntN(len(l.slots))]
		at := l.square(s, random.IntN(s.length))
		right := l.squares[at]
		if l.squares[at] = words.alphabet[random.IntN(len(words.alphabet))]; words.dictionary.Contains(l.answer(s)) {
			l.squares[at] = right
		} else {
			left--
		}
	}
	return len(l.nonWords(words.dictionary)) > 0
}

func (l *lattice) answer(s slot) string {
	letters := make([]rune, s.length)
	for i := range letters {
		letters[i] = l.squares[l.square(s, i)]
	}
	return string(letters)
}

// nonWords returns the answers that planted errors have spoiled, in the order
// of their numbers.
func (l *lattice) nonWords(d *crossword.Dictionary) []string {
	slices.SortFunc(l.slots, func(a, b slot) int {
		return cmp.Or(cmp.Compare(l.square(a, 0), l.square(b, 0)), cmp.Compare(a.direction, b.direction))
	})
	var spoiled []string
	for _, s := range l.slots {
		if answer := l.answer(s); !d.Contains(answer) {
			spoiled = append(spoiled, answer)
		}
	}
	return spoiled
}

// text returns the puzzle as a plain grid.
func (l *lattice) text() []byte {
	var text []byte
	for row := range slices.Chunk(l.squares, l.columns) {
		for _, c := range row {
			text = utf8.AppendRune(text, cmp.Or(c, '#'))
		}
		text = append(text, '\n')
	}
	return text
}
