package game

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// plainMarks states the rule by counting: a letter out of place is yellow if
// the secret has more copies out of place than the probe has used up before it.
func plainMarks(probe, secret []rune) (marks string) {
	for i, c := range probe {
		spare := 0
		for j := range probe {
			if probe[j] != secret[j] && secret[j] == c {
				spare++
			}
			if probe[j] != secret[j] && probe[j] == c && j < i {
				spare--
			}
		}
		switch {
		case c == secret[i]:
			marks += "G"
		case spare > 0:
			marks += "Y"
		default:
			marks += "B"
		}
	}
	return marks
}

// eachTriple calls test with three words of one length, rich in repeated letters.
func eachTriple(test func(a, b, c []rune)) {
	random, alphabet := rand.New(rand.NewPCG(1, 2)), []rune("aé一bc")
	for range 5000 {
		length, symbols := minWordleLength+random.IntN(maxWordleLength-minWordleLength+1), 2+random.IntN(
			len(alphabet)-1)
		var words [3][]rune
		for i := range words {
			for range length {
				words[i] = append(words[i], alphabet[random.IntN(symbols)])
			}
		}
		test(words[0], words[1], words[2])
	}
}

func TestMarksOfRepeatedLetters(t *testing.T) {
	for _, c := range [][3]string{
		{"speed", "abide", "BBYBY"}, {"speed", "erase", "YBYYB"}, {"speed", "steal", "GBGBB"},
		{"speed", "crepe", "BYGYB"},
		{"eerie", "scale", "BBBBG"}, {"allee", "label", "YYYGB"},
	} {
		if got := (Wordle{}).Format(Wordle{}.Score(c[0], c[1])); got != c[2] {
			t.Errorf("%s against %s: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestMarksEqualThePlainRule(t *testing.T) {
	spellings := []*strings.Replacer{
		strings.NewReplacer(),
		strings.NewReplacer("G", "g", "Y", "y", "B", "b"),
		strings.NewReplacer("G", "2", "Y", "1", "B", "0"),
		strings.NewReplacer("G", "🟩", "Y", "🟨", "B", "⬛"),
		strings.NewReplacer("G", "🟧", "Y", "🟦", "B", "⬜\uFE0F"),
	}
	eachTriple(func(probe, secret, _ []rune) {
		reply, want := Wordle{}.Score(string(probe), string(secret)), plainMarks(probe, secret)
		if got := (Wordle{}).Format(reply); got != want {
			t.Fatalf("%s against %s: got %s, want %s", string(probe), string(secret), got, want)
		}
		for _, spelling := range spellings {
			if got, err := (Wordle{}).Parse(spelling.Replace(want)); got != reply || err != nil {
				t.Fatalf("Parse(%q) = %d, %v; want %d", spelling.Replace(want), got, err, reply)
			}
		}
	})
}

func TestParseRefusesWhatAreNoMarks(t *testing.T) {
	for text, want := range map[string]string{"": "0 marks", "G": "1 mark", "GYBBX": "'X' is no mark",
		"GYB3B": "'3' is no mark", strings.Repeat("B", 40): "40 marks"} {
		if _, err := (Wordle{}).Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q): got %v, want %q", text, err, want)
		}
	}
}

func TestCheckHintsEqualsThePlainRule(t *testing.T) {
	hard, legal := Rules{Feedback: Wordle{}, Hard: true}, 0
	eachTriple(func(earlier, secret, probe []rune) {
		want, due := true, map[rune]int{}
		for i, mark := range plainMarks(earlier, secret) {
			if mark != 'B' {
				due[earlier[i]]++
			}
			want = want && (mark != 'G' || probe[i] == earlier[i]) &&
				strings.Count(string(probe), string(earlier[i])) >= due[earlier[i]]
		}
		reply := Wordle{}.Score(string(earlier), string(secret))
		if err := hard.CheckHints(string(probe), string(earlier), reply); (err == nil) != want {
			t.Fatalf("%s after %s against %s: got %v, want legal: %t", string(probe), string(earlier), string(secret),
				err, want)
		}
		if err := hard.CheckHints(string(secret), string(earlier), reply); err != nil {
			t.Fatalf("the secret itself is illegal: %v", err)
		}
		if want {
			legal++
		}
	})
	if legal < 100 {
		t.Errorf("only %d of the probes were legal, which is too few to test the rule", legal)
	}
}

func TestCheckHintsNamesTheHint(t *testing.T) {
	rules, reply := Rules{Feedback: Wordle{}, Hard: true}, Wordle{}.Score("speed", "crepe")
	for probe, want := range map[string]string{"peace": "have 'e' as letter 3", "theme": "hold 'p'",
		"crept": "hold 'e' 2 times"} {
		if err := rules.CheckHints(probe, "speed", reply); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", probe, err, want)
		}
	}
	if rules.Hard = false; rules.CheckHints("fuzzy", "speed", reply) != nil {
		t.Error("hints bind outside hard mode")
	}
}
