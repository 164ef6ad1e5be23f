package crossword

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tourney/tourney/crossword/internal/format"
)

func write(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "list")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func listing(d *Dictionary) string {
	var words []string
	for word := range d.Words() {
		score, _ := d.Score(word)
		words = append(words, fmt.Sprint(word, "=", score))
	}
	return strings.Join(words, " ")
}

// A listSample is a word list with its words and part of a note, or part of an error.
type listSample struct{ name, file, words, note, err string }

func listSamples() []listSample {
	return []listSample{
		{name: "plain", file: "Cat\ncat\n\n dog \n", words: "cat=50 dog=50"},
		{name: "punctuation", file: "cat\ncat's\nx-ray\ndog\n1,000\nemu\n", words: "cat=50 dog=50 emu=50"},
		{name: "comment", file: "\ufeff# pets\ncat\n", words: "cat=50"},
		{name: "plain phrase", file: "cat\ncatch 22\ndog\n", words: "cat=50 catch22=50 dog=50"},
		{name: "scores with CRLF", file: "CAT;60\r\nDOG;-5\r\nEMU\r\nGNU;\r\n", words: "cat=60 dog=-5 emu=50 gnu=50"},
		{name: "phrases", file: "ice cream;60\nx-ray;55\nup-to-date\nit's on;40\n",
			words: "icecream=60 xray=55 uptodate=50 itson=40"},
		{name: "digits", file: "R2D2;70\n007;30\n", words: "r2d2=70 007=30"},
		{name: "only numbers", file: "1123\n4456\n7789\n", words: "1123=50 4456=50 7789=50"},
		{name: "word above a phrase with a number", file: "cat\ncatch 22\n", words: "cat=50 catch22=50"},
		{name: "commas", file: "word,score\n\"cat\",60\ndog, 40\nemu,\n", words: "cat=60 dog=40 emu=50",
			note: "header"},
		{name: "tabs", file: "cat\t60\nice cream\t40\n", words: "cat=60 icecream=40"},
		{name: "tabs that line up", file: "cat\t\t60\nice cream\t40\n", words: "cat=60 icecream=40"},
		{name: "separator declared", file: "sep=,\nword,score\ncat,60\n", words: "cat=60",
			note: "took line 2 for a header"},
		{name: "semicolons in comments", file: "cat,60,a pet;\ndog,40,a pet; a cur\n", words: "cat=60 dog=40"},
		{name: "two separators", file: "cat,60,a pet;\ndog\t40\ta pet; a cur\n", err: `list:1: "cat,60,a pet;" has`},
		{name: "spaces", file: "cat 60\nice cream 40\n", words: "cat=60 icecream=40"},
		{name: "comments after scores", file: "cat;60;a pet, or a lion\ndog;40.5\n", words: "cat=60 dog=40"},
		{name: "last score", file: "cat;60\nCAT;20\n", words: "cat=20"},
		{name: "Latin-1", file: "caf\xe9;60\nthe;50\n", err: `name the file's encoding`},
		{name: "hunspell", file: "3\ncat/SM\ndog/M\tpo:noun\nthe\n", words: "cat=50 dog=50 the=50", note: "only stems"},
		{name: "mostly ignored", file: "cat\ndog, emu\ngnu, hen\n", words: "cat=50", note: "ignored 2 of 3 lines"},
		{name: "several words a line", file: "cat dog emu\n", words: "catdogemu=50", note: "one phrase"},
		{name: "punctuation of a scored phrase", file: "I'M IN;60\nOh, no!;40\n007;30\nC++;20\n",
			words: "imin=60 ohno=40 007=30"},
		{name: "frequencies", file: "its 90\nit's 80\nx-ray 7\n² 5\ncatch 22 4\n", words: "its=90 xray=7 catch22=4"},
		{name: "fragments of counted words", file: "the 90\ncat 80\nthe- 7\n-cat 5\n", words: "the=90 cat=80"},
		{name: "a word and its punctuated twin", file: "Its;60\nit's;20\nwe're;30\nwere;70\nwe're;10\n",
			words: "its=60 were=70"},
		{name: "last score of a phrase", file: "I'M IN;60\ncoop;60\nI'm in!;20\nco-op;30\n", words: "imin=20 coop=30"},
		{name: "thousands in a cell", file: "cat;12.345\ndog;1,000\n", err: `list:1: the score "12.345" may be in`},
		{name: "thousands after a space", file: "cat 12.345\ndog 9\n", err: "in thousands"},
		{name: "thousands across cells", file: "cat 12,345\n", err: `"12,345" may be in thousands`},
		{name: "decimals that are no thousands", file: "cat;0.125\ndog;1234,567\nemu;12.3456\n",
			words: "cat=0 dog=1234 emu=12"},
		{name: "JSON object from a chat", file: "```json\n{\"cat\": 60}\n```\n", words: "cat=60"},
		{name: "counts in front", file: "90 cat\n80 1990\n70 dog\n", words: "cat=50 1990=50 dog=50",
			note: "are no scores"},
		{name: "a number in the first phrase", file: "catch 22 50\ncat 60\n", words: "catch22=50 cat=60"},
		{name: "header names the score", file: "Word,Length,Score\nbat,3,60\nore,3,\n", words: "bat=60 ore=50",
			note: "line 1 for a header"},
		{name: "header in any order", file: "Score\tClue\tEntry\n60\tA club\tBAT\n", words: "bat=60", note: "header"},
		{name: "header names only the score", file: "Nr;Wort;My score\n1;bat;60\n", words: "bat=60", note: "header"},
		{name: "many tabs", file: "cat\t\t\t\t60\n", words: "cat=60"},
		{name: "header between spaces", file: "word length score\nbat 3 60\n", words: "bat=60", note: "header"},
		{name: "header names no score", file: "word,length\nbat,3\n", words: "bat=50", note: "are no scores"},
		{name: "numbered", file: "1. cat\n2. ice cream\n", words: "cat=50 icecream=50",
			note: "are no scores"},
		{name: "scores after colons", file: "cat: 60\ndog: 40\n", words: "cat=60 dog=40"},
		{name: "between commas", file: "cat, dog, emu\ngnu\n", words: "cat=50 dog=50 emu=50 gnu=50"},
		{name: "padded and quoted", file: "ice cream;;\n\"cat\";;\n- dog\n", words: "icecream=50 cat=50 dog=50"},
		{name: "JSON array", file: "[\n \"cat\",\n \"ice cream\",\n \"dog\"\n]\n", words: "cat=50 icecream=50 dog=50"},
		{name: "JSON object", file: `{"cat": 60, "I'm in": "40", "dog": null}`, words: "cat=60 imin=40 dog=50"},
		{name: "numbers first", file: "2\n1080\nand/or\ncat\ndog\n", words: "2=50 1080=50 cat=50 dog=50"},

		{name: "two numbers", file: "bat,3,60\nore,3,60\n",
			err: "list:1: \"bat,3,60\" has several numbers, and no header says which is the score; " +
				"name the columns with option \"dict-format\""},
		{name: "two numbers around the word", file: "1 bat 60\n2 ore 60\n", err: "dict-format"},
		{name: "two numbers below a header", file: "word;a;b\nbat;3;60\n", err: "dict-format"},
		{name: "words and clues", file: "cat\ta pet\ndog\ta cur\n", err: `"dict-format" = column:N`},
		{name: "bad score", file: "cat;60\ndog;high\n", err: `list:2: the score in "dog;high" is not a number`},
		{name: "bad first score", file: "cat;6o\ndog;40\n", err: "list:1: the score"},
		{name: "JSON with a comma too many", file: "# pets\n{\"cat\": 60,\n}", err: "list:3: this is not valid JSON"},
		{name: "JSON with a bad score", file: "{\"cat\": 60,\n\"dog\": \"high\"}",
			err: `list:2: the value of "dog" is no score`},
		{name: "only an accent", file: "\u0301\n", err: "has no words"},
		{name: "empty", file: "\n", err: "has no words"},
		{name: "binary", file: "\x00\x01\x02\xff\xfe", err: "binary"},
	}
}

func TestAddFile(t *testing.T) {
	for _, s := range listSamples() {
		t.Run(s.name, func(t *testing.T) {
			d := NewDictionary(Options{})
			path := write(t, s.file)
			notes, err := d.AddFile(path)
			if (err != nil) != (s.err != "") || err != nil && !strings.Contains(err.Error(), s.err) {
				t.Fatalf("got error %v, want %q", err, s.err)
			}
			if got := listing(d); err == nil && got != s.words {
				t.Errorf("got %s, want %s", got, s.words)
			}
			if got := strings.Join(notes, "\n"); !strings.Contains(got, s.note) || (got == "") != (s.note == "") {
				t.Errorf("got notes %q, want %q", got, s.note)
			}
			for _, note := range notes {
				if !strings.HasPrefix(note, path+": ") {
					t.Errorf("the note %q does not name the file", note)
				}
			}
		})
	}
}

func TestDictionaryFormat(t *testing.T) {
	for _, tt := range []struct{ format, file, want string }{
		{"column:1,3", "bat,3,60\nore,3,40\n", "bat=60 ore=40"},
		{"column:2,1", "60;bat\n40;ore\n", "bat=60 ore=40"},
		{"column:1", "bat,3,60\nore,3,40\n", "bat=50 ore=50"},
		{"column:1", "bat;60\nore;40\n", "bat=60 ore=40"},
		{"column:wort,punkte", "Nr;Wort;Punkte\n1;bat;60\n", "bat=60"},
		{"column:wort", "Wort;Nr;Score\nbat;1;60\n", "bat=60"},
		{"column:1,2", "bat;12,345\nore;12.345\n", "bat=12345 ore=12"},
		{"words", "cat dog\nemu\n", "cat=50 dog=50 emu=50"},
		{"lines", "catch 22\napollo 13\n", "catch22=50 apollo13=50"},
		{"hunspell", "900\ncat/S\ndog\nemu\n", "cat=50 dog=50 emu=50"},
	} {
		d := NewDictionary(Options{DictionaryFormat: tt.format})
		if _, err := d.AddFile(write(t, tt.file)); err != nil || listing(d) != tt.want {
			t.Errorf("%+v: got %s, %v", tt, listing(d), err)
		}
	}
}

func TestHunspell(t *testing.T) {
	for _, tt := range []struct{ dic, aff, want string }{
		{"9 # by me\n\ta comment\ncat/10,39\ncow al:kine\nice cream/5 po:noun\nand\\/or\n", "",
			"cat=50 cow=50 icecream=50"},
		{"3\nteh/S!\n\xbfaba/S\ncat\n", "# \xff\r\nSET ISO8859-2\r\nFORBIDDENWORD !\r\n", "żaba=50 cat=50"},
		{"1\n\xea\xee\xf2\n", "SET microsoft-cp1251\n", "кот=50"},
		{"2\nteh/AaFw\ncat/aFwa\n", "\ufeffFLAG long\nFORBIDDENWORD Fw\n", "cat=50"},
		{"2\nteh/10,6 po:x\ncat/16,61\n", "FLAG num\nFORBIDDENWORD 6\n", "cat=50"},
		{"2\nteh/2\ncat/1\t2\n", "FORBIDDENWORD !\nAF 2\nAF S # 1\nAF S! # 2\n", "cat=50"},
	} {
		stem := filepath.Join(t.TempDir(), "xx")
		for ending, text := range map[string]string{".dic": tt.dic, ".aff": tt.aff} {
			if text == "" {
				continue
			}
			if err := os.WriteFile(stem+ending, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		d := NewDictionary(Options{})
		if notes, err := d.AddFile(stem + ".dic"); err != nil || len(notes) != 1 || listing(d) != tt.want {
			t.Errorf("%q: got %s, %q, %v; want %s and the note on stems", tt.dic, listing(d), notes, err, tt.want)
		}
	}
}

func TestAddFileRefusesMoreThanAGigabyte(t *testing.T) {
	path := write(t, "")
	if err := os.Truncate(path, maxDictionaryBytes+1); err != nil {
		t.Skip("no room for a sparse file:", err)
	}
	if _, err := NewDictionary(Options{}).AddFile(path); err == nil || !strings.Contains(err.Error(), "1 GB") {
		t.Errorf("got %v, want the limit", err)
	}
}

func TestLaterFileOverridesScores(t *testing.T) {
	d := NewDictionary(Options{})
	for _, text := range []string{"cat;60\ndog;70\nemu;80\n", "dog;10\ngnu;20\n", "emu\n", "G'nu;30\n"} {
		if _, err := d.AddFile(write(t, text)); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := listing(d), "cat=60 dog=10 emu=50 gnu=30"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAddPhrases(t *testing.T) {
	d := NewDictionary(Options{})
	if _, err := d.AddPhrases(write(t, "Oh, no!\nRock 'n' roll\nAT&T\nHeart-ache;60\n")); err != nil {
		t.Fatal(err)
	}
	for _, answer := range []string{"ohno", "rocknroll", "att", "at&t", "heartache"} {
		if !d.Contains(answer) {
			t.Errorf("%s is missing from %s", answer, listing(d))
		}
	}
}

func TestAccents(t *testing.T) {
	for _, c := range []struct {
		word, answer   string
		strict, folded bool
	}{
		{"Café", "CAFE\u0301", true, true},
		{"café", "cafe", false, true},
		{"cafe", "café", false, true},
		{"Łódź", "lodz", false, true},
		{"Œuf", "OEUF", false, true},
		{"Straße", "STRASSE", false, true},
		{"οδός", "ΟΔΌΣ", true, true},
		{"οδός", "οδοσ", false, true},
		{"काम", "कम", false, false},
	} {
		for fold, want := range map[bool]bool{false: c.strict, true: c.folded} {
			if got := NewDictionary(Options{FoldAccents: fold}, c.word).Contains(c.answer); got != want {
				t.Errorf("%s in a list of %s, folding %t: got %t", c.answer, c.word, fold, got)
			}
		}
	}
}

func FuzzDictionary(f *testing.F) {
	for _, s := range listSamples() {
		f.Add([]byte(s.file), false)
	}
	f.Fuzz(func(t *testing.T, data []byte, fold bool) {
		d := NewDictionary(Options{FoldAccents: fold})
		_, err := d.addList("f", bytes.NewReader(data), false)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "f:") || strings.ContainsAny(err.Error(), "\n\x1b") {
				t.Fatalf("bad message %q", err)
			}
			return
		}
		if d.Len() == 0 {
			t.Fatal("no words and no error")
		}
		for word := range d.Words() {
			if !format.IsWord(word) || !d.Contains(word) {
				t.Fatalf("%+q is no word, or cannot be found", word)
			}
		}
	})
}
