package game_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/tourney/tourney/game"
)

func ExampleScore() {
	fmt.Printf("%+v\n", game.Score("abstract", "apocalypse"))
	// Output: {Bulls:1 Cows:3}
}

func ExampleRules_Wins() {
	rules := game.DefaultRules()
	fmt.Println(rules.Wins("cat", "cat"), rules.Wins("cats", "cat"), rules.Wins("cat", "cats"))
	rules.Win = game.WinPrefix
	fmt.Println(rules.Wins("cat", "cat"), rules.Wins("cats", "cat"), rules.Wins("cat", "cats"))
	// Output:
	// true false false
	// true true false
}

func ExampleReadList() {
	file := strings.NewReader("word,count\nThe,231\nit's,28\ncafé,7\n")
	list, notes, err := game.ReadList("counts.csv", file, game.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(list.Words())
	fmt.Println(notes[0])
	// Output:
	// [the café]
	// skipped the header "word,count", the numbers beside the words, 1 entry with punctuation ("it's")
}
