package tests

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

// notNull are the assertions that a name has a value. at is how far on the name is.
var notNull = []struct {
	pattern string
	at      int
}{
	{"assertNotNull|assertIsNotNone ( _ )", 2}, {"assert _ is not None $", 1},
	{"assertThat|expect ( _ ) . isNotNull|toBeDefined ( ) $", 2}, {"_ == nil {", 0},
}

// implied reports whether an assertion only said that a variable has a value, and one that is left fails if it has none.
func implied(m claim, was, now *unit, has []claim) bool {
	for _, form := range notNull {
		name := m.file.At(m.start + form.at)
		if m.row || !m.file.match(m.start, form.pattern) || m.file.kind(m.start+form.at) != source.Word || len(was.words)+len(now.words) > 8*maxSpan || was.assigns(name) != 1 || now.assigns(name) != 1 {
			continue
		}
		return slices.ContainsFunc(has[:min(len(has), maxSpan)], func(c claim) bool {
			uses := "<. " + name + " . _"
			if c.file.Language == source.Go { // a method may take nil
				uses = `! errors . Is ( ` + name + " , !nil"
			}
			return !c.row && c.strength == exact && c.doubt == sure && c.file == now.file && c.start >= now.start && c.end <= now.end && c.file.holds(c.start, c.end, uses)
		})
	}
	return false
}

// assigns counts the places where a unit sets a variable.
func (u *unit) assigns(name string) (n int) {
	for _, i := range u.words {
		if u.file.At(i) == name && u.file.kind(i) == source.Word && (is(u.file.At(i+1), "=|:=") || u.file.match(i+1, ", _ =|:=")) {
			n++
		}
	}
	return n
}

// platformChoice is the if, in one of whose two branches an assertion stands, if it asks what the test runs on. No run takes both.
func (c claim) platformChoice() *statement {
	f, s := c.file, c.file.statements[c.start].outer
	if s != nil && f.At(s.start) == "else" {
		s = s.previous
	}
	if s == nil || f.At(s.start) != "if" || s.next == nil || f.At(s.next.start) != "else" {
		return nil
	}
	if at := f.condition(s); !f.holds(at.start, at.end, "runtime . GOOS", "os . Getenv|name", "sys|process . platform|version*") {
		return nil
	}
	return s
}

// mirrors reports whether two assertions stand in different branches, and differ only in their values.
func (c claim) mirrors(other claim) bool {
	f := c.file
	if f.statements[c.start].outer == f.statements[other.start].outer || c.end-c.start != other.end-other.start || c.end-c.start > maxSpan {
		return false
	}
	for n := range c.end - c.start + 1 {
		if a, b := c.start+n, other.start+n; f.At(a) != f.At(b) && (!f.literal(a) || !f.literal(b)) {
			return false
		}
	}
	return true
}
