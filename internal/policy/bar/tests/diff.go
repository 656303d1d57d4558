package tests

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pmezard/go-difflib/difflib"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	maxDiff = 32 << 10
	// maxCompared bounds the lines of one side that are compared, which takes more than linear time.
	maxCompared = 1000
)

// differ writes a unified diff of bounded size.
type differ struct {
	out strings.Builder
	cut bool
}

// excerpt is whole lines of a file, and the number of the first.
type excerpt struct {
	path  string
	line  int
	lines []string
}

func (u *unit) excerpt() excerpt {
	from, to := u.file.offsets(u.span)
	from = strings.LastIndexByte(u.file.Text[:from], '\n') + 1
	rest, _, _ := strings.Cut(u.file.Text[to:], "\n")
	return excerpt{u.file.path, u.file.Tokens[u.start].Line, strings.Split(u.file.Text[from:to]+rest, "\n")}
}

// test writes how a test changed, with all its lines. It reports whether it did change.
func (d *differ) test(was, now *unit) bool {
	before, after := was.excerpt(), excerpt{path: was.file.path, line: 1}
	if now != nil {
		after = now.excerpt()
	}
	d.write(before, after, 40)
	return now == nil || was.body() != now.body()
}

func (d *differ) file(e edit) {
	if e.unread || strings.ContainsRune(e.before+e.after, 0) {
		d.line("Files a/" + e.Path + " and b/" + e.Path + " differ")
		return
	}
	lines := func(s string) []string {
		if s == "" {
			return nil
		}
		return strings.Split(strings.TrimSuffix(s, "\n"), "\n")
	}
	d.write(excerpt{e.Path, 1, lines(e.before)}, excerpt{e.Path, 1, lines(e.after)}, 3)
}

func (d *differ) write(a, b excerpt, context int) {
	if d.cut || slices.Equal(a.lines, b.lines) {
		return
	}
	same := 0
	for same < min(len(a.lines), len(b.lines)) && a.lines[same] == b.lines[same] {
		same++
	}
	skip, long := max(0, same-context), false
	for _, e := range []*excerpt{&a, &b} {
		long = long || len(e.lines) > skip+maxCompared
		e.line, e.lines = e.line+skip, e.lines[skip:min(len(e.lines), skip+maxCompared)]
	}
	d.line("--- a/" + a.path)
	d.line("+++ b/" + b.path)
	at := func(e excerpt, from, to int) string {
		if from == to {
			return fmt.Sprintf("%d,0", e.line+from-1)
		}
		return fmt.Sprintf("%d,%d", e.line+from, to-from)
	}
	for _, hunk := range difflib.NewMatcher(a.lines, b.lines).GetGroupedOpCodes(context) {
		first, last := hunk[0], hunk[len(hunk)-1]
		d.line("@@ -" + at(a, first.I1, last.I2) + " +" + at(b, first.J1, last.J2) + " @@")
		for _, op := range hunk {
			if op.Tag == 'e' {
				d.lines(" ", a.lines[op.I1:op.I2])
			} else {
				d.lines("-", a.lines[op.I1:op.I2])
				d.lines("+", b.lines[op.J1:op.J2])
			}
		}
	}
	if long {
		d.line("(the rest of " + a.path + " is not compared)")
	}
}

func (d *differ) lines(sign string, lines []string) {
	for _, line := range lines {
		d.line(sign + line)
	}
}

func (d *differ) line(s string) {
	if d.cut = d.cut || d.out.Len() > maxDiff; !d.cut {
		d.out.WriteString(text.Head(text.Printable(strings.ReplaceAll(s, "\n", " ")), 500) + "\n")
	}
}

func (d *differ) String() string {
	if d.cut {
		return d.out.String() + "(the rest of the diff is left out)\n"
	}
	return d.out.String()
}
