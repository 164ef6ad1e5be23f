package text

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/unicode/norm"
)

const (
	english = "cat\ndog\n"
	french  = "café\nœuvre\nl’été\n"
	russian = "кошка 120\nёж 7\n"
	greek   = "λόγος\nσοφός\n"
)

func encode(enc encoding.Encoding, text string) string {
	encoded, err := enc.NewEncoder().String(text)
	if err != nil {
		panic(err)
	}
	return encoded
}

func gzipped(text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	w.Write([]byte(text))
	w.Close()
	return b.String()
}

func TestEveryUnicodeFormGivesTheSameText(t *testing.T) {
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	for _, want := range []string{"", "a", english, french, russian, greek} {
		for _, enc := range encodings {
			for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
				data := encode(enc, norm.NFD.String(strings.ReplaceAll(want, "\n", lineEnd)))
				for _, data := range []string{data, gzipped(data)} {
					if got, err := Decode("f", []byte(data), Options{}); got != want || err != nil {
						t.Errorf("%q in %v with %q: got %q, %v", want, enc, lineEnd, got, err)
					}
				}
			}
		}
	}
}

var readings = []struct{ name, data, encoding, want string }{
	{"Windows-1252", encode(charmap.Windows1252, french), "windows-1252", french},
	{"Polish", encode(charmap.Windows1250, "żaba\nłoś\n"), "windows-1250", "żaba\nłoś\n"},
	{"UTF-16 without a mark", "c\x00a\x00t\x00", "utf-16le", "cat"},
	{"Latin-1 by name", encode(charmap.ISO8859_1, "été"), "Latin-1", "été"},
	{"Windows-1251", encode(charmap.Windows1251, russian), "cp1251", russian},
	{"KOI8-R", encode(charmap.KOI8R, russian), "koi8_r", russian},
	{"Greek", encode(charmap.ISO8859_7, greek), "ISO-8859-7", greek},
	{"Japanese in UTF-16", encode(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "猫\n"), "utf-16be", "猫\n"},
	{"a mark outranks the name", "\ufeff" + russian, "koi8-r", russian},
	{"UTF-8 outranks the name", russian, "koi8-r", russian},
	{"ASCII outranks the name", english, "utf-16", english},
	{"invisible differences", "a\u00a0b\u2028c\u00add\u200b\n\ufeffe\n\x1a", "", "a b\ncd\ne\n"},
	{"terminal escapes stay", "\x1b[1mcat\n", "", "\x1b[1mcat\n"},
}

func TestDecode(t *testing.T) {
	for _, tt := range readings {
		got, err := Decode("f", []byte(tt.data), Options{Encoding: tt.encoding})
		if err != nil || got != tt.want {
			t.Errorf("%s: got %q, %v; want %q", tt.name, got, err, tt.want)
		}
	}
}

var refusals = []struct{ name, data, encoding, want string }{
	{"Cyrillic", encode(charmap.Windows1251, russian), "", `option "encoding"`},
	{"Greek", encode(charmap.Windows1253, greek), "", `option "encoding"`},
	{"Cyrillic under an English header", "# Frequent words of the Russian language\n" + encode(charmap.KOI8R, russian),
		"", `option "encoding"`},
	{"UTF-8 cut short", "кошка\r\nёж\r\n\xd0", "", "f:3: this line is not valid"},
	{"UTF-8 joined to Latin-1", "café\nna\xefve\nm\xeal\xe9e\n", "", "f:2: this line is not valid"},
	{"Latin-1 after a mark", "\ufeffcat\ncaf\xe9\n", "", "f:2: "},
	{"Latin-1 named UTF-8", "caf\xe9\n", "utf8", "f:1: "},
	{"UTF-16 cut short", "\xff\xfea\x00\n\x00b", "", "f:2: "},
	{"Latin-1 without its name", "cat\ncaf\xe9\n", "", "f:2: this line is not valid"},
	{"UTF-16 without a mark or its name", "c\x00a\x00t\x00", "", `option "encoding"`},
	{"UTF-32", encode(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), english), "", "binary"},
	{"NUL", "cat\x00dog\x00", "", "binary"},
	{"NUL after a mark", "\ufeffcat\x00", "", "binary"},
	{"only NULs", "\x00\x00\x00\x00", "", "binary"},
	{"control bytes", "\x00\x01\x02\x03", "", "binary"},
	{"binary with a named encoding", "\x89PNG\r\n\x1a\n\x00\x00", "koi8-r", "binary"},
	{"a spreadsheet", "PK\x03\x04\x14\x00\x06\x00\x08\x00\xa0\xb1\xc2\xd3", "", "zip"},
	{"xz", "\xfd7zXZ\x00\x00\x04", "", "binary"},
	{"gzip cut short", gzipped(english)[:20], "", "cannot unpack"},
	{"an unknown encoding", english, "klingon", `unknown encoding "klingon"`},
}

func TestDecodeRefuses(t *testing.T) {
	for _, tt := range refusals {
		got, err := Decode("f", []byte(tt.data), Options{Encoding: tt.encoding})
		if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: got %q, %v; want an error with %q", tt.name, got, err, tt.want)
		}
	}
}

func TestRandomBytesAreRefused(t *testing.T) {
	rng := rand.NewChaCha8([32]byte{})
	data := make([]byte, 500)
	for range 200 {
		rng.Read(data)
		if _, err := Decode("f", data, Options{}); err == nil {
			t.Fatalf("%q passes for text", data)
		}
	}
}

func TestLimit(t *testing.T) {
	o := Options{Limit: 100}
	fits := strings.Repeat("a", 100)
	for _, pack := range []func(string) string{strings.Clone, gzipped} {
		if got, err := Read("f", strings.NewReader(pack(fits)), o); got != fits {
			t.Errorf("at the limit: got %v", err)
		}
		if _, err := Read("f", strings.NewReader(pack(fits+"a")), o); err == nil ||
			!strings.Contains(err.Error(), "limit of 100 bytes") {
			t.Errorf("over the limit: got %v", err)
		}
	}
}

func TestReadFileNamesTheCause(t *testing.T) {
	dir := t.TempDir()
	huge, err := os.Create(filepath.Join(dir, "huge"))
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(huge.Truncate(DefaultLimit+1), huge.Close()); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{huge.Name(): "limit of 256 MB", dir: "directory", "": "name is empty"} {
		if _, err := ReadFile(path, Options{}); err == nil || !strings.HasPrefix(err.Error(), path) ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want the path and %q", path, err, want)
		}
	}
	if _, err := ReadFile(filepath.Join(dir, "absent"), Options{}); !errors.Is(err, fs.ErrNotExist) ||
		strings.Count(err.Error(), "absent") != 1 {
		t.Errorf("got %v, want fs.ErrNotExist and the name once", err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, tt := range readings {
		f.Add([]byte(tt.data), tt.encoding)
	}
	for _, tt := range refusals {
		f.Add([]byte(tt.data), tt.encoding)
	}
	f.Fuzz(func(t *testing.T, data []byte, encoding string) {
		got, err := Decode("f", data, Options{Encoding: encoding, Limit: 1 << 20})
		if err == nil && (!utf8.ValidString(got) || strings.ContainsAny(got, "\x00\r\ufeff\u00a0")) {
			t.Errorf("%q is not clean text", got)
		}
	})
}

func BenchmarkDecodeGrid(b *testing.B) {
	grid := []byte(strings.Repeat("abcd#efghi#jklm\n", 15))
	b.SetBytes(int64(len(grid)))
	for b.Loop() {
		if _, err := Decode("f", grid, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func TestGzipPastTheLimitIsRefusedInLittleMemory(t *testing.T) {
	const limit = 32_000_000
	bomb := strings.Repeat(gzipped(strings.Repeat("a", limit/32)), 33)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Read("f", strings.NewReader(bomb), Options{Limit: limit})
	runtime.ReadMemStats(&after)
	if err == nil || !strings.Contains(err.Error(), "limit of 32 MB") {
		t.Errorf("got %v, want the limit", err)
	}
	if used := after.TotalAlloc - before.TotalAlloc; used > limit/8 {
		t.Errorf("the refusal took %d bytes", used)
	}
}
