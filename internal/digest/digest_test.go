package digest

import (
	"crypto/sha256"
	"strings"
	"testing"
)

// The literals come from sha256sum. Revisions are in Evidence, sign-offs and
// published commits, so a change of the formula would void them all.
func TestKnownValues(t *testing.T) {
	const abc = "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
	streamed := sha256.New()
	streamed.Write([]byte("a"))
	streamed.Write([]byte("bc"))
	for name, tc := range map[string]struct{ got, want string }{
		"Of":  {Of([]byte("abc")), abc},
		"Sum": {Sum(streamed), abc},
		// {"A":1}
		"JSON": {JSON(struct{ A int }{1}), "sha256:52dddc1755a9b3acadf12eab7f2ac1eb564a55de3a33822fa369f59923dddefc"},
		// ["a","b"]
		"Hex": {Hex(8, "a", "b"), "0473ef2d"},
		// ["lanekeeper.dev/revision/v1","111…","222…"]
		"Revision": {Revision(strings.Repeat("1", 40), strings.Repeat("2", 40)), "b7f387373c5c94d50cdcbfde893be077"},
	} {
		if tc.got != tc.want {
			t.Errorf("%s = %s, want %s", name, tc.got, tc.want)
		}
	}
}

func TestRevisionKeepsItsPartsApart(t *testing.T) {
	seen := map[string][2]string{}
	for _, parts := range [][2]string{{"ab", "c"}, {"a", "bc"}, {"c", "ab"}, {"ab", "d"}, {"ad", "c"}} {
		revision := Revision(parts[0], parts[1])
		if other, ok := seen[revision]; ok {
			t.Errorf("%q and %q have one revision", parts, other)
		}
		seen[revision] = parts
	}
}
