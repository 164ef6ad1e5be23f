package record

// A Verdict is how an entrant's run ended.
type Verdict string

// The verdicts. A WrongAnswer is a validator's, or that of a stored strategy
// that has no game for a secret. Remembers is that of a player that rules out the
// secrets of its earlier games, so that none of its games counts.
const (
	OK           Verdict = "ok"
	OverBudget   Verdict = "over-budget"
	ProbeLimit   Verdict = "probe-limit"
	IllegalProbe Verdict = "illegal-probe"
	Crashed      Verdict = "crashed"
	BuildFailed  Verdict = "build-failed"
	WrongAnswer  Verdict = "wrong-answer"
	Remembers    Verdict = "remembers"
)

// An Entrant is the result of one player or validator. Exactly one of
// Tournament and Crossword is set, as the run's kind says.
type Entrant struct {
	Name    string  `json:"name"` // the user's label for the entrant, or else its [Origin].Spec
	Verdict Verdict `json:"verdict"`

	Summary

	Origin Origin `json:"origin"`

	// Varies marks a player that answered equal feedback with different probes.
	Varies bool `json:"varies,omitempty"`
	// Disturbed marks timings that may be too high. They were taken while an earlier call, which
	// the harness had stopped waiting for, was still using a processor.
	Disturbed bool `json:"disturbed,omitempty"`
	// TimedElsewhere marks an entrant of a merged run that was timed on another machine, or with
	// another kernel or number of jobs, than the run names.
	TimedElsewhere bool `json:"timed_elsewhere,omitempty"`

	// Failure is the first failure, and Failures counts the secrets or puzzles
	// lost to each kind.
	Failure  *Failure        `json:"failure,omitempty"`
	Failures map[Verdict]int `json:"failures,omitempty"`

	Notes []string `json:"notes,omitempty"`

	// MemoryBytes is a child process's peak, or what a built-in validator's
	// dictionary holds; 0 if it was not measured.
	MemoryBytes int64 `json:"memory_bytes,omitempty"`

	// Sources is set only for a folder of C++, and only if at least a part of it was built.
	Sources *Sources `json:"sources,omitempty"`

	Rounds []Round `json:"rounds"`

	Tournament *PlayerResult    `json:"tournament,omitempty"`
	Crossword  *ValidatorResult `json:"crossword,omitempty"`
}

// A Summary holds the figures that [Run.Summarize] derives from the rest of
// an [Entrant].
type Summary struct {
	Played int `json:"played"` // secrets or puzzles, solved or lost
	Solved int `json:"solved"`

	// These describe the probe counts of the solved secrets. They are nil for
	// a validator, for a player that solved none or remembers, and for one
	// that failed in a run without KeepGoing.
	Total  *int     `json:"total"`
	Mean   *float64 `json:"mean"`
	Max    *int     `json:"max"`
	StdDev *float64 `json:"std_dev,omitempty"`
	Median *int     `json:"median,omitempty"`
	P99    *int     `json:"p99,omitempty"`
	// MeanInterval is the 95% confidence interval of Mean in a sampled run.
	MeanInterval *[2]float64 `json:"mean_interval,omitempty"`
	// Histogram[n] counts the games of n probes.
	Histogram []int `json:"histogram,omitempty"`

	// Seconds is set-up plus all calls. It and SetupSeconds are medians over
	// the rounds; the call times are over the calls of all rounds. The median and the
	// 99th percentile count only a player's probes, if the rounds tell those apart.
	Seconds            float64 `json:"seconds"`
	SetupSeconds       float64 `json:"setup_seconds"`
	MedianCallSeconds  float64 `json:"median_call_seconds"`
	P99CallSeconds     float64 `json:"p99_call_seconds"`
	SlowestCallSeconds float64 `json:"slowest_call_seconds"`

	// CPUSeconds is the median of the rounds' processor time, or 0 if unknown.
	CPUSeconds float64 `json:"cpu_seconds"`
}

// Origin says what was entered.
type Origin struct {
	// Flag says what sort of entrant it is: "player", "validator", "exec", "cpp" or "tree". That
	// is also the name of the option that enters it.
	Flag string `json:"flag"`
	// Spec is the value of that option, such as "entropy" or a command line, without the user's
	// label.
	Spec string `json:"spec"`
	// SHA256 identifies the C++ sources or the stored strategy.
	SHA256 string `json:"sha256,omitempty"`

	// Executable is the SHA-256 of the program that a command runs, or of the
	// build that a user's Go player is part of. Only a run with a journal has it.
	Executable string `json:"executable,omitempty"`
	// Files has the SHA-256 of each file that the entrant's command line names, by its path. It
	// leaves out files that changed during the run, such as a log.
	Files map[string]string `json:"files,omitempty"`
}

// A Failure is the evidence for a verdict other than OK.
type Failure struct {
	Verdict Verdict  `json:"verdict"`
	Reason  string   `json:"reason"` // one line
	Secret  string   `json:"secret,omitempty"`
	Probes  []string `json:"probes,omitempty"`
	Puzzle  string   `json:"puzzle,omitempty"`
	// Detail is the tail of standard error, a stack, the compiler's first
	// errors, or the lines that differ.
	Detail string `json:"detail,omitempty"`
	// Replay is a shell command that shows the failure again.
	Replay string `json:"replay,omitempty"`
}

// A Round is one timing of an entrant on all its secrets or puzzles. Each puzzle counts once in it. So does each
// position of a player, however many games pass through that position.
type Round struct {
	SetupSeconds float64 `json:"setup_seconds"`
	Calls        Times   `json:"calls"`
	// ProbeCalls are those of the Calls that asked a player for a probe. Older files lack them.
	ProbeCalls Times `json:"probe_calls,omitzero"`
	// CPUSeconds is the processor time of the entrant's set-up and calls. For a
	// player that takes its games one by one, that is every call of every game.
	CPUSeconds float64 `json:"cpu_seconds,omitempty"`
	// NetSeconds is the elapsed time of the same set-up and calls, less the time that the entrant
	// is known to have waited for a processor. Unlike CPUSeconds, it includes sleep.
	NetSeconds float64 `json:"net_seconds,omitempty"`
}

// Seconds returns the round's set-up plus all its calls.
func (r Round) Seconds() float64 { return r.SetupSeconds + r.Calls.Seconds }

// These values stand in [PlayerResult].Probes and [ValidatorResult].Outcomes for a secret or a puzzle that was not
// solved.
const (
	NotPlayed = 0
	Lost      = -1
)
