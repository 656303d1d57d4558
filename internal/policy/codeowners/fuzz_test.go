package codeowners

import (
	"testing"
	"unicode/utf8"

	"github.com/lanekeeper/lanekeeper/test/mutate"
)

func FuzzCodeOwners(f *testing.F) {
	mutate.Add(f, "* @a\n/src/**/*.go @B @org/c # why\ndocs/ d@local.test\n", "src/x/y.go")
	mutate.Add(f, "a\\ b/?.txt @a\n/\n", "a b/c.txt")
	mutate.Add(f, "^[Web][2] @a\n/app/[a-c]{x}/\n!*.md\n", "app/b{x}/c.js")
	f.Fuzz(func(t *testing.T, content, path string) {
		if !utf8.ValidString(content + " " + path) {
			return // to a glob, all bytes that are not valid look alike
		}
		for _, section := range Parse("CODEOWNERS", content, Signs{}).Sections {
			got := section.Match(path)
			for _, rule := range section.Rules {
				rule.literal = ""
			}
			if want := section.Match(path); got != want {
				t.Errorf("the shortcut gives %q to %v, and the patterns to %v", path, got, want)
			}
		}
	})
}
