// Command scowl makes the built-in word list from Debian's scowl package,
// version 2020.12.07.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// wantSHA256 pins the list. Run files identify their list by this digest, so
// another version of SCOWL would make all published results incomparable.
const wantSHA256 = "3d2de8b8f78704df6ae55e9d605b582003357328046f9179005e8731d47ef804"

func main() {
	log.SetFlags(0)
	log.SetPrefix("scowl: ")
	dir := flag.String("dir", "/usr/share/dict/scowl", "the `directory` of SCOWL's lists")
	out := flag.String("out", "builtin.txt", "the `file` to write")
	flag.Parse()

	words, err := collect(*dir)
	if err != nil {
		log.Fatalf("%v (install Debian's scowl package, or give -dir)", err)
	}
	text := []byte(strings.Join(words, "\n") + "\n")
	if sum := fmt.Sprintf("%x", sha256.Sum256(text)); sum != wantSHA256 {
		log.Fatalf("%s gives %d words with digest %s, not %s; it is not version 2020.12.07", *dir, len(words), sum,
			wantSHA256)
	}
	if err := os.WriteFile(*out, text, 0o666); err != nil {
		log.Fatal(err)
	}
}

// collect returns the plain words up to SCOWL's size 50, in byte order. SCOWL
// counts every letter as a word, but only "a" and "I" are.
func collect(dir string) ([]string, error) {
	plain := regexp.MustCompile(`^[a-z]{2,21}$`)
	words := []string{"a", "i"}
	for _, spelling := range []string{"english", "american"} {
		for _, size := range []int{10, 20, 35, 40, 50} {
			data, err := os.ReadFile(filepath.Join(dir, fmt.Sprintf("%s-words.%d", spelling, size)))
			if err != nil {
				return nil, err
			}
			for entry := range strings.FieldsSeq(string(data)) {
				if plain.MatchString(entry) {
					words = append(words, entry)
				}
			}
		}
	}
	slices.Sort(words)
	return slices.Compact(words), nil
}
