package glob

// Covering returns, in order, the IDs of patterns that between them match all
// that pattern can. It returns nil if some of it may be left over.
func (s *Set) Covering(pattern string) ([]int, error) {
	alternatives, err := parse(pattern)
	var ids []int
	for _, texts := range alternatives {
		w := s.walk()
		for _, text := range texts {
			if text == anyDepth {
				w.skip()
				continue
			}
			seg := newSegment(text, s.fold)
			w.step(seg.shape, func(wild *segment) bool { return wild.covers(&seg) })
		}
		if len(w.found) == 0 {
			return nil, nil
		}
		ids = append(ids, w.found...)
	}
	return sorted(ids), err
}

// Overlapping returns, in order, the IDs of the patterns that may match a path
// that pattern matches too. It is for advice: a name with an extension is taken
// for a file, since otherwise **/*.pem would overlap even README.md.
func (s *Set) Overlapping(pattern string) ([]int, error) {
	alternatives, err := parse(pattern)
	var ids []int
	for _, texts := range alternatives {
		o := overlap{seen: map[position]bool{}}
		for _, text := range texts {
			o.segments = append(o.segments, newSegment(text, s.fold))
		}
		if o.file = o.segments[len(texts)-1].hasExtension(); !o.file {
			o.segments = append(o.segments, newSegment(anyDepth, s.fold))
		}
		o.visit(&s.root, 0)
		ids = sorted(append(ids, o.found...))
	}
	return ids, err
}

// position is a node of the Set, and how many of the other pattern's segments led to it.
type position struct {
	node *node
	used int
}

type overlap struct {
	segments []segment
	file     bool
	seen     map[position]bool
	found    []int
}

func (o *overlap) visit(n *node, used int) {
	if o.seen[position{n, used}] {
		return
	}
	o.seen[position{n, used}] = true
	finished := used == len(o.segments)
	if finished || !o.file || !n.hasExtension() {
		o.found = append(o.found, n.ends...)
	}
	if finished {
		return
	}
	if n.deep != nil {
		o.visit(n.deep, used)
	}
	seg := &o.segments[used]
	if seg.key == anyDepth || n.key == anyDepth {
		o.visit(n, used+1)
	}
	try := func(child *node) {
		if seg.key == anyDepth {
			o.visit(child, used)
		} else if child.meets(seg) {
			o.visit(child, used+1)
		}
	}
	for _, child := range n.wildcards {
		try(child)
	}
	if seg.wild {
		for _, child := range n.literal {
			try(child)
		}
	} else if child := n.literal[seg.shape]; child != nil {
		try(child)
	}
}
