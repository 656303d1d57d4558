package dependencies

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
	mutate.AddFew(f, "bun.lockb", bunBinaryOf(3))
	mutate.AddFew(f, "gradle.properties", []byte("a = b\\\n c\n"))
	mutate.AddFew(f, "buildSrc/a.kt", []byte(`val a: String = "b"`))
	mutate.AddFew(f, "conda_build_config.yaml", []byte("a: [b]"))
	mutate.AddFew(f, "maven.config", []byte("-Da=b"))
	f.Fuzz(func(t *testing.T, path string, data []byte) {
		found := Read(path, data)
		if found.Err != nil && found.Doubts == nil {
			t.Fatalf("no doubt stands for the error %q", found.Err)
		}
		for _, doubt := range found.Doubts {
			if len(doubt.Why) > 1200 || strings.ContainsFunc(doubt.Why, func(r rune) bool { return !unicode.IsPrint(r) }) {
				t.Fatalf("%q is not one short printable line", doubt.Why)
			}
		}
		deps := found.Dependencies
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
