package crossword_test

import (
	"fmt"
	"log"
	"os"

	"github.com/tourney/tourney/crossword"
)

func ExampleGrid_Check() {
	grid, err := crossword.Parse("pets", []byte("CAT\nO#U\nWEG\n"), crossword.Options{})
	if err != nil {
		log.Fatal(err)
	}
	nonWords, err := grid.Check(crossword.NewDictionary(crossword.Options{}, "cat", "cow", "tug"))
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range nonWords {
		fmt.Println(e.Name(), e.Answer)
	}
	// Output: 3-Across weg
}

func ExampleGrid_Draw() {
	grid, err := crossword.Parse("pets", []byte("cat\n##o\n"), crossword.Options{})
	if err == nil {
		err = grid.Draw(os.Stdout, crossword.WithNumbers)
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// +----+----+----+
	// |1   |    |2   |
	// |    |    |    |
	// +----+----+----+
	// |####|####|    |
	// |####|####|    |
	// +----+----+----+
	//
	// ACROSS
	// 1 cat
	//
	// DOWN
	// 2 to
}
