package seat

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/harness/record"
)

// maxAnswer is the most bytes in a line from a player. The longest legal probe
// fits several times over, even decomposed.
const maxAnswer = 64 << 10

// A conversation is the harness's side of the line protocol. It knows nothing
// of processes: it returns a [*Fault] for a wrong answer, and errNotReading or
// errNotWriting when the player has hung up.
type conversation struct {
	requests io.Writer
	answers  *bufio.Reader
	trace    *tracer // may be nil

	// intercept, unless nil, sees each line first. It returns the line to go on
	// with, or "" to have the next one read.
	intercept func(line string) (string, error)

	asked string // the last request
	kind  game.FeedbackKind
	undo  bool
}

var (
	errNotReading = errors.New("closed its standard input")
	errNotWriting = errors.New("closed its standard output")
)

func newConversation(requests io.Writer, answers io.Reader, trace *tracer) *conversation {
	return &conversation{requests: requests, answers: bufio.NewReaderSize(answers, maxAnswer), trace: trace}
}

// greet tells the rules and the words, and waits for the player to be ready.
func (c *conversation) greet(config game.Config) error {
	if err := c.hello(config); err != nil {
		return err
	}
	if protocolVersion(config.Rules) > 1 {
		if err := c.list("ok", "probes", config.Rules.ProbeWords(config.Words)); err != nil {
			return err
		}
	}
	return c.list("ready", "words", config.Words)
}

// protocolVersion returns the lowest version of the line protocol that can express the rules.
func protocolVersion(rules game.Rules) int {
	if rules.Classic() {
		return 1
	}
	return 2
}

// hello sends the greeting, which tells the rules. From version 2 of the protocol on, the player
// must repeat the version in its answer, since one that ignored the new rules would misplay them
// without any sign.
func (c *conversation) hello(config game.Config) error {
	rules, want := config.Rules, []string{"hello"}
	version := protocolVersion(rules)
	greeting := fmt.Sprintf("tourney %d win=%s probes=%s seed=%d", version, rules.Win, rules.Probes, config.Seed)
	if version > 1 {
		want = append(want, strconv.Itoa(version))
		hard := 0
		if rules.Hard {
			hard = 1
		}
		greeting += fmt.Sprintf(" feedback=%s hard=%d", rules.Kind().Name(), hard)
		if rules.Verbatim {
			greeting += " verbatim=1"
		}
	}
	answer, err := c.ask(greeting, "")
	if err != nil {
		return err
	}
	// Some Windows runtimes begin their output with a byte-order mark.
	fields := strings.Fields(strings.TrimPrefix(answer, "\uFEFF"))
	if len(fields) < len(want) || !slices.Equal(fields[:len(want)], want) {
		hello := strings.Join(want, " ")
		return c.wrongAnswer(answer, fmt.Sprintf("%q or %q", hello, hello+" undo"))
	}
	c.kind, c.undo = rules.Kind(), slices.Contains(fields, "undo")
	return nil
}

// list sends a keyword with the number of words, and then a word a line.
func (c *conversation) list(want, keyword string, words *game.List) error {
	return c.expect(want, keyword+" "+strconv.Itoa(words.Len()), strings.Join(words.Words(), "\n")+"\n")
}

func (c *conversation) start(length int) error {
	if length > 0 {
		return c.command("game " + strconv.Itoa(length))
	}
	return c.command("game")
}

// probe asks for the next probe. It returns all that follows "word", and the referee judges
// whether that is legal.
func (c *conversation) probe() (string, error) {
	answer, err := c.ask("probe", "")
	if err != nil {
		return "", err
	}
	keyword, probe, _ := strings.Cut(answer, " ")
	if keyword != "word" {
		return "", c.wrongAnswer(answer, `"word WORD"`)
	}
	return probe, nil
}

func (c *conversation) learn(probe string, r game.Reply) error {
	return c.command("learn " + probe + " " + c.kind.Format(r))
}

func (c *conversation) command(request string) error { return c.expect("ok", request, "") }

func (c *conversation) expect(want, request, body string) error {
	answer, err := c.ask(request, body)
	if err == nil && strings.TrimSpace(answer) != want {
		return c.wrongAnswer(answer, strconv.Quote(want))
	}
	return err
}

// ask sends a request and the lines of its body, and returns the answer.
func (c *conversation) ask(request, body string) (string, error) {
	// If there is unread output, the player has answered the last request twice, and that must not
	// pass for the answer to this one. An extra line that has not arrived yet is caught a little
	// later: it shifts all answers by one, and the answer to "probe" looks unlike any other.
	if n := c.answers.Buffered(); n > 0 {
		extra, _ := c.answers.Peek(n)
		line, _, _ := bytes.Cut(extra, []byte("\n"))
		answer := strings.TrimSuffix(string(line), "\r")
		c.trace.answer(answer)
		return "", crashed("answered %s twice, the second time with %s", excerpt(c.asked), excerpt(answer))
	}
	if err := c.send(request, body); err != nil {
		return "", err
	}
	for {
		answer, err := c.receive()
		if err != nil {
			return "", err
		}
		if c.intercept != nil {
			if answer, err = c.intercept(answer); err != nil {
				return "", err
			} else if answer == "" {
				continue
			}
		}
		c.trace.answer(answer)
		return answer, nil
	}
}

func (c *conversation) send(request, body string) error {
	c.asked = request
	c.trace.request(request, body)
	if _, err := io.WriteString(c.requests, request+"\n"+body); err != nil {
		return errNotReading
	}
	return nil
}

func (c *conversation) receive() (string, error) {
	line, err := c.answers.ReadSlice('\n')
	switch {
	case err == nil:
		return strings.TrimRight(string(line), "\r\n"), nil
	case err == bufio.ErrBufferFull:
		fault := crashed("answered %s with more than %d KiB and no line end: %s", excerpt(c.asked), maxAnswer>>10,
			excerpt(string(line)))
		if c.asked == "probe" && bytes.HasPrefix(line, []byte("word ")) {
			fault.Verdict = record.IllegalProbe
		}
		return "", fault
	case len(line) > 0:
		c.trace.answer(string(line) + " (no line end)")
	}
	return "", errNotWriting
}

func (c *conversation) wrongAnswer(answer, want string) *Fault {
	return crashed("answered %s with %s instead of %s", excerpt(c.asked), excerpt(answer), want)
}

// stage names the last request in a reason, as in "exited during set-up".
func (c *conversation) stage() string {
	switch keyword, _, _ := strings.Cut(c.asked, " "); keyword {
	case "tourney", "probes", "words":
		return "set-up"
	default:
		return strconv.Quote(keyword)
	}
}

// excerpt quotes the start of a line that a player may have written.
func excerpt(line string) string {
	const most = 60
	if greeting, _, ok := strings.Cut(line, " win="); ok && strings.HasPrefix(greeting, "tourney ") {
		line = greeting + " ..."
	}
	if symbols := []rune(line); len(symbols) > most {
		return strconv.Quote(string(symbols[:most]) + "...")
	}
	return strconv.Quote(line)
}

func crashed(format string, args ...any) *Fault {
	return &Fault{Verdict: record.Crashed, Reason: fmt.Sprintf(format, args...)}
}
