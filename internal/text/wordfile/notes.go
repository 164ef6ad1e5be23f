package wordfile

import "fmt"

// Notes say what the reading of a file has left out.
type Notes struct {
	// Remarks are whole sentences on the file.
	Remarks []string

	title, header              string
	numbers                    bool // there were numbers beside the words
	comments, symbols, lacking Tally
}

// Skipped returns a phrase for each sort of thing that was skipped, such as `the title "Fruit"`.
func (n *Notes) Skipped() (phrases []string) {
	if n.title != "" {
		phrases = append(phrases, "the title "+quote(n.title))
	}
	if n.header != "" {
		phrases = append(phrases, "the header "+quote(n.header))
	}
	if n.numbers {
		phrases = append(phrases, "the numbers beside the words")
	}
	phrases = n.comments.Describe(phrases, "comment", "comments")
	phrases = n.symbols.Describe(phrases, "stray symbol", "stray symbols")
	return n.lacking.Describe(phrases, "row without that column", "rows without that column")
}

// A Tally counts things of one sort, and keeps the first as an example.
type Tally struct {
	count int
	first string
}

// Add counts one more.
func (t *Tally) Add(example string) {
	if t.count++; t.count == 1 {
		t.first = example
	}
}

// Describe appends a phrase such as `2 repeats ("cat", ...)`, unless nothing was counted.
func (t Tally) Describe(phrases []string, one, many string) []string {
	switch t.count {
	case 0:
		return phrases
	case 1:
		return append(phrases, fmt.Sprintf("1 %s (%s)", one, quote(t.first)))
	}
	return append(phrases, fmt.Sprintf("%d %s (%s, ...)", t.count, many, quote(t.first)))
}
