package static

import (
	"fmt"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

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

func TestAFileOfTheBaseMayBeTooLargeToRead(t *testing.T) {
	testenv.Slow(t, "commits a file of 100 MiB")
	repo, _, tree := changed(t, fmt.Sprintf("head -c %d /dev/zero >a; echo '<<<<<<< ours' >b", git.MaxFileSize+1))
	files, err := repo.Files(t.Context(), tree)
	expect.NoError(t, err)
	large, marked := files[0].Entry, files[1].Entry
	found, err := unresolved(t.Context(), repo, []git.Change{{Path: "deleted", Old: large}, {Path: "shrunk", Old: large, New: marked}})
	if err != nil || len(found) != 1 || found[0].File != "shrunk" {
		t.Errorf("got %v, %v", found, err)
	}
}
