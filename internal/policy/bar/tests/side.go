package tests

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
	"github.com/lanekeeper/lanekeeper/internal/policy/testfile"
)

// read finds a file's tests, and what each asserts.
func read(path, text string) *file {
	f := outline(path, text)
	if f.Language == source.Rust && !testfile.Supports(path) {
		f.dropProgram()
	}
	f.candidates = map[string][]marker{}
	f.flow()
	f.readLoops()
	last := map[*statement]int{}
	for _, u := range f.units {
		for _, i := range u.words {
			if f.kind(i) != source.Close {
				f.readMarks(i)
				f.readClaim(i, last)
				f.readRows(i)
			}
		}
	}
	f.readExclusions()
	for _, u := range f.units[1:] {
		if d := f.statements[u.start].within; u.role != helper && d != sure && f.Language != source.Rust && f.statements[u.start].around != sure {
			u.marks = append(u.marks, mark{what: excluded, key: doubts[d], on: u})
		}
	}
	switch f.Language {
	case source.Go:
		f.readExamples()
	case source.Rust:
		f.readDocTests()
	}
	return f
}

// side is the test code in the changed files, before or after the change.
type side struct {
	files   map[string]*file
	order   []*file
	helpers map[string][]*unit
	// whole holds each unit's facts with those of the helpers that it calls, and reached those helpers.
	whole   map[*unit]*facts
	reached map[*unit]bool
	// budget is how many more facts may be copied from helpers.
	budget int
}

func newSide() *side {
	return &side{files: map[string]*file{}, helpers: map[string][]*unit{}, whole: map[*unit]*facts{}, reached: map[*unit]bool{}, budget: 1 << 19}
}

func (s *side) add(f *file) {
	s.files[f.path], s.order = f, append(s.order, f)
	for _, u := range f.units {
		if u.role == helper {
			for _, name := range []string{u.name, f.path + "\x00" + u.name} {
				s.helpers[name] = append(s.helpers[name], u)
			}
		}
	}
}

func (s *side) units(r role) (all []*unit) {
	for _, f := range s.order {
		for _, u := range slices.Concat(f.units, f.docs) {
			if u.role == r {
				all = append(all, u)
			}
		}
	}
	return all
}

// callee is the helper that a token names. The nearest of several wins.
func (s *side) callee(u *unit, i int) *unit {
	f := u.file
	if f.Language == source.Java && f.At(i-2) == "MethodSource" {
		if all := s.helpers[f.path+"\x00"+f.Tokens[i].Value()]; len(all) > 0 {
			return all[0]
		}
	}
	if f.kind(i) != source.Word || is(f.At(i+1), "=|:=|:") {
		return nil
	}
	local := s.helpers[f.path+"\x00"+f.At(i)]
	for in := u; in != nil && len(local) > 1 && len(local) < maxSpan; in = in.parent {
		if n := slices.IndexFunc(local, func(h *unit) bool { return h.parent == in && h != u }); n >= 0 {
			return local[n]
		}
	}
	if len(local) > 0 {
		return local[0]
	}
	if all := s.helpers[f.At(i)]; len(all) > 0 && (f.At(i-1) != "." || f.At(i-2) == "self" || f.asserts(i) || f.Language != source.Ruby) && all[0].parent.role == suite && all[0].file.Language == f.Language {
		return all[0]
	}
	return nil
}

// facts are a unit's own, and those of the helpers that it calls.
func (s *side) facts(u *unit) facts {
	if known := s.whole[u]; known != nil {
		return *known
	}
	all := &facts{marks: slices.Clone(u.marks)}
	s.whole[u] = &facts{} // what a helper that calls itself gets
	calls := map[int]bool{}
	for _, i := range u.words {
		h := s.callee(u, i)
		if h == nil || h == u || s.budget <= 0 || u.role == suite && u.file.At(i+1) != "(" {
			continue
		}
		s.reached[h], calls[i] = true, true
		theirs := s.facts(h)
		s.budget -= len(theirs.claims) + len(theirs.marks)
		all.marks = append(all.marks, theirs.marks...)
		for _, c := range theirs.claims {
			c.doubt = max(c.doubt, u.file.statements[i].within)
			all.claims = append(all.claims, c)
		}
	}
	for _, c := range u.claims {
		if !calls[c.start] || c.row {
			all.claims = append(all.claims, c)
		}
	}
	s.whole[u] = all
	return *all
}

// marks are all that act on a test: its own, and those of its suites and their set-up.
func (s *side) marks(u *unit) []mark {
	all := slices.Clone(s.facts(u).marks)
	for in := u.parent; in != nil; in = in.parent {
		marks := s.facts(in).marks
		all = append(all, marks[:min(len(marks), maxDepth)]...)
	}
	for _, name := range []string{"setUp", "setUpClass", "setUpModule", "setup", "setup_method", "setup_class", "SetupTest", "beforeEach", "beforeAll"} {
		hooks := s.helpers[u.file.path+"\x00"+name]
		for _, h := range hooks[:min(len(hooks), maxSpan)] {
			if h.parent == u.parent || h.parent.parent == nil {
				all = append(all, h.marks[:min(len(h.marks), maxDepth)]...)
			}
		}
	}
	return all
}

// off reports whether a test never runs.
func (s *side) off(u *unit) bool {
	return slices.ContainsFunc(s.marks(u), func(m mark) bool { return m.always })
}
