package manifest

import (
	"strings"
	"testing"
	"unicode"

	"github.com/lanekeeper/lanekeeper/test/mutate"
)

func FuzzParse(f *testing.F) {
	for _, samples := range allSamples() {
		for _, s := range samples {
			mutate.AddFew(f, s.path, []byte(s.text))
		}
	}
	f.Fuzz(func(t *testing.T, path string, data []byte) {
		deps, err := Parse(path, data)
		if err != nil {
			unprintable := func(r rune) bool { return !unicode.IsPrint(r) }
			if deps != nil || len(err.Error()) > 1200 || strings.ContainsFunc(err.Error(), unprintable) {
				t.Fatalf("Parse() = %v, %q; want nothing but one short printable line", deps, err)
			}
		}
		for i, dep := range deps {
			if dep.Name == "" || dep.Keys()[0] != dep.Name {
				t.Errorf("%q is not a normalised name", dep.Name)
			}
			if i > 0 && deps[i-1].Name >= dep.Name {
				t.Errorf("not sorted and unique: %v", deps)
			}
		}
	})
}
