package selection

import (
	"slices"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/mutate"
)

func FuzzCodeOwners(f *testing.F) {
	mutate.Add(f, "* @a\n/src/**/*.go @B @org/c # why\ndocs/ d@local.test\n", "src/x/y.go")
	mutate.Add(f, "a\\ b/?.txt @a\n/\n", "a b/c.txt")
	f.Fuzz(func(t *testing.T, content, path string) {
		rules, err := parseOwners(content)
		if err != nil {
			return
		}
		got := ownersOf(rules, path)
		for i := range rules {
			rules[i].literal = ""
		}
		if want := ownersOf(rules, path); !slices.Equal(got, want) {
			t.Errorf("the shortcut gives %q to %q, and the patterns to %q", path, got, want)
		}
	})
}
