package page

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"

	"github.com/tourney/tourney/internal/text/option"

	"github.com/tourney/tourney/internal/document"
)

var (
	//go:embed tree.html
	treeMarkup string
	//go:embed tree.css
	treeStyle string
	//go:embed tree.js
	treeScript string
)

// writeHTML writes one page that needs no other file. Its policy lets the
// browser fetch nothing, and run no script but the page's own.
func (t cutTree) writeHTML(w io.Writer) error {
	page, err := template.New("tree").Parse(treeMarkup)
	if err != nil {
		return err
	}
	// The page's policy allows the script by its hash. A browser turns CRLF into LF before it
	// hashes, so we do too, in case Git checked the file out with CRLF.
	script := strings.ReplaceAll(treeScript, "\r\n", "\n")
	hash := sha256.Sum256([]byte(script))
	return page.Execute(w, map[string]any{
		"Title": document.Safe(t.title()), "Conditions": document.Safe(t.Conditions),
		"Caveat": document.Safe(t.caveat()),
		"Style":  template.CSS(treeStyle), "Script": template.JS(script),
		"Hash": base64.StdEncoding.EncodeToString(hash[:]),
		"Tree": t.pack(), "DepthOption": t.Style.Sprintf("%v", option.Named("depth")),
	})
}

// A packedTree is the tree in the compact form that tree.js reads. It lists each secret only once,
// in the order in which a depth-first walk of the tree wins them. The secrets of any node are then
// neighbours in that list, starting with those that the node's own probe wins.
type packedTree struct {
	Look    string   `json:"look"`  // how feedback is drawn: "marks", "counts" or "text"
	Depth   int      `json:"depth"` // as in [WriteTree]
	Secrets []string `json:"secrets"`
	Lengths []int    `json:"lengths"` // of each secret's game
	Strings []string `json:"strings"` // feedback and probes

	// Nodes has four numbers for each node, parents first: its label and its probe
	// as indices into Strings, its games, and how many more candidates it has.
	// The probe is 0 if it is the node's first secret, as it is in most nodes.
	Nodes []int `json:"nodes"`

	// Words is the size of the list. Unplayed has the number of classes that no game
	// enters, for each node that has any, by the node's place among all nodes.
	Words    int         `json:"words"`
	Unplayed map[int]int `json:"unplayed"`
}

func (t cutTree) pack() packedTree {
	p := packedTree{Look: "text", Depth: t.depth, Strings: []string{""}, Words: t.Words.Len(), Unplayed: map[int]int{}}
	switch traits := t.Rules.Traits(); {
	case traits.Marked:
		p.Look = "marks"
	case traits.Counted:
		p.Look = "counts"
	}
	for _, n := range t.Nodes() {
		for _, secret := range spell(t.Words, n.Won) {
			p.Secrets, p.Lengths = append(p.Secrets, secret), append(p.Lengths, n.Depth)
		}
	}

	indices := make(map[string]int)
	intern := func(s string) int {
		if indices[s] == 0 {
			indices[s], p.Strings = len(p.Strings), append(p.Strings, document.Safe(s))
		}
		return indices[s]
	}
	// We number the labels first. They occur most often, so the page is smaller if their indices
	// have few digits.
	nodes := t.shown()
	for _, n := range nodes {
		intern(t.label(n))
	}
	for i, n := range nodes {
		if n.Unplayed > 0 && t.opens(n) {
			p.Unplayed[i] = n.Unplayed
		}
		probe := 0
		if n.Won == nil || t.Words.Word(int(n.Won[0])) != n.Probe {
			probe = intern(n.Probe)
		}
		p.Nodes = append(p.Nodes, intern(t.label(n)), probe, n.Games, len(n.Candidates)-n.Games)
	}
	return p
}
