package report

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestLaTeXCompiles(t *testing.T) {
	if err := exec.Command("kpsewhich", "booktabs.sty").Run(); err != nil {
		t.Skip("TeX with booktabs is not installed")
	}
	const markup = `\input{missing} \end{document} }{ $ & # % _ ^^M ~ [1] é кот 猫 🙂`
	run := hostileRun(t, "tournament")
	run.Entrants[0].Name, run.Entrants[1].Name, run.Command = markup, "[a] *", []string{markup}
	dir := t.TempDir()
	for name, text := range map[string]string{
		"alone.tex": written(t, run, LaTeX),
		"bench.tex": written(t, hostileRun(t, "crossword"), LaTeX),
		"paper.tex": `\documentclass{article}\usepackage{booktabs}\begin{document}\input{alone}\input{bench}` +
			`\typeout{the paper goes on}\end{document}`,
	} {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	for name, want := range map[string]string{"alone.tex": "Output written", "paper.tex": "the paper goes on"} {
		// DVI needs only the fonts' measures, so TeX makes no bitmaps of them.
		cmd := exec.Command("latex", "-halt-on-error", "-interaction=nonstopmode", name)
		cmd.Dir = dir
		if log, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(log), want) {
			t.Errorf("%s: %v\n%s", name, err, log[max(len(log)-1000, 0):])
		}
	}
}
