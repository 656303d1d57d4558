package glob

// walk follows a path through every branch of a Set at once. It never goes
// back, so a hostile path cannot make it slow.
type walk struct {
	// at holds the nodes that matched the last segment.
	at []*node
	// open holds the ** nodes reached so far, which match any segment from then on.
	open  []*node
	seen  map[*node]bool
	found []int
}

func (s *Set) walk() *walk {
	w := &walk{}
	w.enter(&s.root)
	return w
}

func (w *walk) enter(n *node) {
	w.at = append(w.at, n)
	if len(n.ends) == 0 && n.deep == nil || w.seen[n] {
		return
	}
	if w.seen == nil {
		w.seen = map[*node]bool{}
	}
	w.seen[n] = true
	w.found = append(w.found, n.ends...)
	if n.deep != nil {
		w.open = append(w.open, n.deep)
	}
}

// step moves on to the children that are the literal key, or a wildcard that fits.
func (w *walk) step(key string, fits func(*segment) bool) {
	from := [...][]*node{w.at, w.open}
	w.at = nil
	for _, nodes := range from {
		for _, n := range nodes {
			if child := n.literal[key]; child != nil {
				w.enter(child)
			}
			for _, child := range n.wildcards {
				if fits(&child.segment) {
					w.enter(child)
				}
			}
		}
	}
}

// skip moves on over an unknown number of unknown directories.
func (w *walk) skip() {
	// A pattern that ends in * from here matches whatever comes next.
	for _, nodes := range [...][]*node{w.at, w.open} {
		for _, n := range nodes {
			if star := n.wildByText["*"]; star != nil {
				w.found = append(w.found, star.ends...)
			}
		}
	}
	w.at = nil
}
