package explain

// Habits count three kinds of probe that are wasted, however well the game goes on. One probe may
// be of two kinds.
type Habits struct {
	OneLeft     Habit // it did not win, though one candidate was left
	Repeated    Habit // it was made earlier in the same game
	ToldNothing Habit // it could not win, and got one reply from all of several candidates
}

// A Habit counts the probes of one kind.
type Habit struct {
	Probes    int   // over all games
	Positions int   // where they were made
	Example   *Node // the one that most games came to, or nil
}

func (h *Habit) count(n *Node) {
	h.Probes += n.Games
	h.Positions++
	if h.Example == nil || n.Games > h.Example.Games {
		h.Example = n
	}
}

// Habits finds the wasted probes of the tree.
func (t *Tree) Habits() Habits {
	var h Habits
	made := make(map[string]int) // how often each probe is on the way to a node
	var visit func([]*Node)
	visit = func(nodes []*Node) {
		for _, n := range nodes {
			if made[n.Probe] > 0 {
				h.Repeated.count(n)
			}
			if n.toldNothing && len(n.Candidates) == 1 {
				h.OneLeft.count(n)
			} else if n.toldNothing {
				h.ToldNothing.count(n)
			}
			made[n.Probe]++
			visit(n.Children)
			made[n.Probe]--
		}
	}
	visit(t.Roots)
	return h
}
