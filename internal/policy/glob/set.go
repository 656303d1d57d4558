package glob

import (
	"path"
	"slices"
	"strings"
)

// Set matches a path against many patterns at once, and says which matched.
// It is a tree of segments, so a path meets only the patterns that agree with
// it so far. Once built, it is safe for concurrent use.
type Set struct {
	root node
	fold bool
	// all makes Has true of every path.
	all bool
}

type node struct {
	segment
	literal   map[string]*node
	wildcards []*node
	// wildByText finds a member of wildcards while the Set is built.
	wildByText map[string]*node
	deep       *node
	// ends holds the IDs of the patterns that end here.
	ends []int
	// below holds the IDs of the patterns that go on from here, if no wildcard led here.
	below []int
}

// NewSet returns an empty Set that matches exactly.
func NewSet() *Set { return &Set{} }

// NewFoldSet returns an empty Set that matches in any letter case and Unicode normalisation form.
func NewFoldSet() *Set { return &Set{fold: true} }

// Add adds a pattern under an ID, which patterns may share. It takes a pattern
// with a slip that Validate refuses as written, since a file's name may be passed for one.
func (s *Set) Add(pattern string, id int) error {
	alternatives, err := parse(pattern)
	for _, segments := range alternatives {
		for len(segments) > 0 && segments[len(segments)-1] == anyDepth {
			segments = segments[:len(segments)-1]
		}
		n, anchored := &s.root, true
		for _, text := range segments {
			if anchored {
				n.below = appendID(n.below, id)
			}
			n = n.child(newSegment(text, s.fold))
			anchored = anchored && !n.wild
		}
		n.ends = appendID(n.ends, id)
	}
	return err
}

func appendID(ids []int, id int) []int {
	if len(ids) > 0 && ids[len(ids)-1] == id {
		return ids
	}
	return append(ids, id)
}

func (n *node) child(seg segment) *node {
	if seg.key == anyDepth {
		if n.key == anyDepth {
			return n
		}
		if n.deep == nil {
			n.deep = &node{segment: seg}
		}
		return n.deep
	}
	children, key := &n.literal, seg.shape
	if seg.wild {
		children, key = &n.wildByText, seg.cased
	}
	if existing := (*children)[key]; existing != nil {
		return existing
	}
	if *children == nil {
		*children = map[string]*node{}
	}
	child := &node{segment: seg}
	(*children)[key] = child
	if seg.wild {
		n.wildcards = append(n.wildcards, child)
	}
	return child
}

// Match returns, in order, the IDs of the patterns that match file or a directory above it.
func (s *Set) Match(file string) []int {
	names := s.names(file)
	if names == nil {
		return nil
	}
	w := s.walk()
	for _, n := range names {
		w.step(n.key, func(seg *segment) bool { return seg.matches(n) })
	}
	return sorted(w.found)
}

// Below returns, in order, the IDs of the patterns that spell out dir, without
// a wildcard, as a directory on the way to what they match.
func (s *Set) Below(dir string) []int {
	names := s.names(dir)
	if names == nil {
		return nil
	}
	n := &s.root
	for _, name := range names {
		if n = n.literal[name.key]; n == nil {
			return nil
		}
	}
	return sorted(slices.Clone(n.below))
}

// names splits a path, and returns nil for one that leaves the repository.
func (s *Set) names(file string) []name {
	var names []name
	for text := range strings.SplitSeq(strings.TrimPrefix(path.Clean(file), "/"), "/") {
		if text == ".." {
			return nil
		}
		names = append(names, newName(text, s.fold))
	}
	return names
}

func sorted(ids []int) []int {
	slices.Sort(ids)
	return slices.Compact(ids)
}
