package tests

import "github.com/lanekeeper/lanekeeper/internal/policy/bar/source"

// statement is a line of code with the blocks that it opens. A clause such as else or catch is one of its own.
type statement struct {
	span
	// outer is the one that it lies in. previous and next are those beside it in the same block.
	outer, previous, next *statement
	// around is why it may not run, and within why what it holds may not run or fail the test.
	around, within doubt
}

// split finds the innermost statement of each token.
func (f *file) split() {
	f.statements = make([]*statement, len(f.Tokens))
	last := map[int]*statement{} // by block
	for i, t := range f.Tokens {
		s := last[t.Parent]
		if s == nil || t.Kind != source.Close && f.starts(i, s) {
			next := &statement{span: span{i, i}, previous: s}
			if t.Parent >= 0 {
				next.outer = f.statements[t.Parent]
			}
			if s != nil {
				s.next = next
			}
			s, last[t.Parent] = next, next
		}
		f.statements[i], s.end = s, max(i, t.Pair)
	}
}

func (f *file) starts(i int, current *statement) bool {
	t, before := f.Tokens[i], f.At(i-1)
	switch {
	case t.Parent >= 0 && is(f.At(t.Parent), "(|["):
		return false
	case before == ";":
		return f.Language != source.Go || !is(f.At(current.start), "if|else|for|switch")
	case before == "}" && is(t.Text, "else|catch|finally"):
		return true
	case f.Language == source.Java || f.Language == source.Rust:
		return before == "}" && (t.Kind == source.Word || is(t.Text, "@|#"))
	case !t.First:
		return false
	case f.Language == source.Python:
		return true
	case f.Language == source.JavaScript && before == ")" && is(f.At(current.start), "if|for|while") && f.Tokens[i-1].Pair == current.start+1:
		return false
	}
	continues := f.kind(i-1) == source.Operator && !is(before, "++|--|:") && before != "|"
	return !continues && !is(t.Text, ".|?.|?|&&") && t.Text != "||"
}

// block finds the first block of the statement, from a token on. It is -1 if there is none.
func (f *file) block(i int) int {
	for n, end := 0, f.statements[i].end; i <= end && n < maxSpan; i, n = max(i, f.Tokens[i].Pair)+1, n+1 {
		if f.kind(i) == source.Open && is(f.At(i), "{|do") {
			return i
		}
	}
	return -1
}

// head is a statement without the block that ends it.
func (f *file) head(s *statement) span {
	if f.At(s.end) == "}" && f.Tokens[s.end].Pair > s.start {
		return span{s.start, f.Tokens[s.end].Pair - 1}
	}
	return s.span
}
