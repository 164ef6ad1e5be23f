package seat

import (
	"errors"
	"io"
	"strings"
	"testing"
	"unicode"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
)

func petsConfig(t testing.TB) game.Config {
	t.Helper()
	words, err := game.NewList([]string{"cat", "cats", "dog", "eel", "hen"})
	if err != nil {
		t.Fatal(err)
	}
	return game.Config{Words: words, Rules: game.DefaultRules(), Seed: 7}
}

// answerScript gives one answer to each read, as a player does that waits to be asked.
type answerScript []string

func (s *answerScript) Read(p []byte) (int, error) {
	if len(*s) == 0 {
		return 0, io.EOF
	}
	n := copy(p, (*s)[0])
	if (*s)[0] = (*s)[0][n:]; (*s)[0] == "" {
		*s = (*s)[1:]
	}
	return n, nil
}

// converse makes every kind of request, and takes the answers from a script in
// which "|" parts the player's writes.
func converse(config game.Config, script string, requests, trace io.Writer) (probe string, err error) {
	answers := answerScript(strings.Split(script, "|"))
	c := newConversation(requests, &answers, newTracer(trace))
	for _, step := range []func() error{
		func() error { return c.greet(config) },
		func() error { return c.start(3) },
		func() error { probe, err = c.probe(); return err },
		func() error { return c.command("save") },
		func() error { return c.learn("cat", game.Feedback{Bulls: 1, Cows: 2}.Reply()) },
		func() error { return c.start(0) },
	} {
		if err := step(); err != nil {
			return "", err
		}
	}
	return probe, nil
}

const rightAnswers = "hello undo\n|ready\n|ok\n|word cat\n|ok\n|ok\n|ok\n"

func TestConversationRequests(t *testing.T) {
	var requests, trace strings.Builder
	if _, err := converse(petsConfig(t), rightAnswers, &requests, &trace); err != nil {
		t.Fatal(err)
	}
	want := "tourney 1 win=exact probes=any seed=7\nwords 5\ncat\ncats\ndog\neel\nhen\ngame 3\nprobe\nsave\nlearn " +
		"cat 1 2\ngame\n"
	if requests.String() != want {
		t.Errorf("sent %q, want %q", &requests, want)
	}
	if want := "< hello undo\n> words 5\n> cat\n> cats\n> dog\n> ... (2 more)\n< ready\n"; !strings.Contains(
		trace.String(), want) {
		t.Errorf("the trace lacks %q:\n%s", want, &trace)
	}
}

func TestConversationOfProtocol2(t *testing.T) {
	wordle, verbatim := game.DefaultRules(), game.DefaultRules()
	wordle.Feedback, wordle.Probes, wordle.Hard, verbatim.Verbatim = game.Wordle{}, game.ProbesList, true, true
	wordle.ProbeList, _ = game.NewList([]string{"tea", "dog"})
	words, _ := game.NewList([]string{"cat", "dog"})
	for _, tt := range []struct {
		rules       game.Rules
		probe, want string
	}{
		{wordle, "tea", "tourney 2 win=exact probes=list seed=7 feedback=wordle hard=1|probes 3|tea|dog|cat|words 2|" +
			"cat|dog|learn tea YBY|"},
		{verbatim, " a T", "tourney 2 win=exact probes=any seed=7 feedback=bulls-and-cows hard=0 verbatim=1|probes " +
			"2|cat|dog|words 2|cat|dog|learn  a T 1 0|"},
	} {
		var requests strings.Builder
		c := newConversation(&requests, &answerScript{"hello 2 undo\n", "ok\n", "ready\n", "ok\n"}, nil)
		if err := c.greet(game.Config{Words: words, Rules: tt.rules, Seed: 7}); err != nil {
			t.Fatal(err)
		}
		err := c.learn(tt.probe, tt.rules.Kind().Score(tt.probe, "cat"))
		if got := strings.ReplaceAll(requests.String(), "\n", "|"); got != tt.want || err != nil || !c.undo {
			t.Errorf("sent %s, want %s; undo %v, %v", got, tt.want, c.undo, err)
		}
	}
}

func TestConversationAccepts(t *testing.T) {
	for name, script := range map[string]string{
		"CRLF":                strings.ReplaceAll(rightAnswers, "\n", "\r\n"),
		"a byte-order mark":   "\uFEFF" + rightAnswers,
		"unknown abilities":   strings.Replace(rightAnswers, "undo", "colour undo", 1),
		"blanks after an ok":  strings.ReplaceAll(rightAnswers, "ok", "ok "),
		"answers in two bits": strings.ReplaceAll(rightAnswers, "\n", "|\n"),
	} {
		if probe, err := converse(petsConfig(t), script, io.Discard, nil); probe != "cat" || err != nil {
			t.Errorf("%s: probe %q, %v", name, probe, err)
		}
	}
}

func TestConversationRefuses(t *testing.T) {
	const started = "hello\n|ready\n|ok\n|"
	for _, tt := range []struct {
		script  string
		verdict record.Verdict
		reason  string
	}{
		{"hi\x1b[2J\n", record.Crashed, `answered "tourney 1 ..." with "hi\x1b[2J" instead of "hello" or "hello undo"`},
		{"hello\n|\n", record.Crashed, `answered "words 5" with "" instead of "ready"`},
		{started + "cat\n", record.Crashed, `answered "probe" with "cat" instead of "word WORD"`},
		{started + "word cat\nword dog\n", record.Crashed, `answered "probe" twice, the second time with "word dog"`},
		{started + "word cat\n|word dog\n", record.Crashed, `answered "save" with "word dog" instead of "ok"`},
		{started + strings.Repeat("x", maxAnswer), record.Crashed, "more than 64 KiB and no line end"},
		{started + "word " + strings.Repeat("x", maxAnswer), record.IllegalProbe, "more than 64 KiB and no line end"},
	} {
		_, err := converse(petsConfig(t), tt.script, io.Discard, nil)
		if fault, ok := errors.AsType[*Fault](err); !ok || fault.Verdict != tt.verdict ||
			!strings.Contains(fault.Reason, tt.reason) {
			t.Errorf("%.60q: got %#v, want %s: %s", tt.script, err, tt.verdict, tt.reason)
		}
	}
}

func FuzzConversation(f *testing.F) {
	f.Add(rightAnswers)
	f.Add(strings.ReplaceAll(rightAnswers, "\n", "\r|\n"))
	f.Add("\uFEFFhello\n|ready\n|ok\n|word \xff\x1b\n|ok\nok\n")
	config := petsConfig(f)
	f.Fuzz(func(t *testing.T, script string) {
		var trace strings.Builder
		probe, err := converse(config, script, io.Discard, &trace)
		fault, isFault := errors.AsType[*Fault](err)
		switch text := strings.ReplaceAll(script, "|", ""); {
		case isFault:
			if len(fault.Reason) > 1000 || strings.ContainsFunc(fault.Reason, unicode.IsControl) {
				t.Errorf("the reason is no short, plain line: %q", fault.Reason)
			}
		case err != nil:
			if err != errNotWriting {
				t.Errorf("%v is not the player's fault", err)
			}
		case strings.Count(text, "\n") < 7 || !strings.Contains(text, probe) || strings.Contains(probe, "\n"):
			t.Errorf("the probe %q was taken from a wrong conversation", probe)
		}
		if strings.ContainsAny(trace.String(), "\x1b\r\x00") {
			t.Errorf("the trace holds a control character: %q", &trace)
		}
	})
}

func TestLastWords(t *testing.T) {
	for stderr, want := range map[string]string{
		"thinking\nstill thinking": "",
		"Traceback (most recent call last):\n  File \"p.py\", line 3\nIndexError: list index out of range": "" +
			": IndexError: list index out of range",
		"terminate called after throwing an instance of 'std::out_of_range'\n  what():  vector::at": "" +
			": vector::at",
		"panic: no candidates\n\ngoroutine 1 [running]:": "" +
			": panic: no candidates",
		"program: Player.cpp:9: void f(): Assertion `n > 0' failed.": "" +
			": Player.cpp:9: void f(): Assertion `n > 0' failed",
		"SUMMARY: AddressSanitizer: SEGV Player.cpp:9\n==1==ABORTING": "" +
			": AddressSanitizer: SEGV Player.cpp:9",
		"ValueError: \x1b[2J": `: ValueError: \x1b[2J`,
	} {
		if got := lastWords(stderr); got != want {
			t.Errorf("lastWords(%q) = %q, want %q", stderr, got, want)
		}
	}
}
