package runner

import "testing"

func TestAddedMarker(t *testing.T) {
	const conflict = "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n"
	for _, tt := range []struct {
		name, file, old, content string
		line                     int
	}{
		{"resolved", "a.js", "a\n", "b\n", 0},
		{"left", "a.js", "a\n", "x\n" + conflict, 2},
		{"left in prose", "a.md", "", conflict, 1},
		{"only the middle left", "a.js", "", "a\r\n=======\r\nb\r\n", 2},
		{"only the end left", "a.js", "", "a\n>>>>>>> theirs", 2},
		{"after a BOM", "a.js", "", "\ufeff<<<<<<< ours\n", 1},
		{"a heading", "README.MD", "", "Install\n=======\n", 0},
		{"a rule", "a.js", "", ">>>>>>>>>>\n========\n", 0},
		{"on the base already", "a.js", conflict, "x\n" + conflict, 0},
		{"one more than the base", "a.js", conflict, conflict + conflict, 6},
		{"binary", "a.bin", "", "\x00\n" + conflict, 0},
	} {
		if line := addedMarker(tt.file, []byte(tt.old), []byte(tt.content)); line != tt.line {
			t.Errorf("%s: line %d, want %d", tt.name, line, tt.line)
		}
	}
}
