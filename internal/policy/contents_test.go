package policy

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

func TestTheVerdictDoesNotDependOnAManifestsSize(t *testing.T) {
	testenv.Slow(t, "reads very large manifests")
	p := compile(t, Rules{Forbid: []Forbid{{Name: "dates", Dependencies: []string{"moment"}}}})
	const with, without, broken = `{"dependencies": {"moment": "1"}}`, `{}`, `{`
	for _, tc := range []struct {
		name, old, now string
		want           []string
	}{
		{"added", without, with, []string{"dates"}},
		{"kept", with, with, nil},
		{"removed", with, without, nil},
		{"added to a broken file", broken, with, []string{"dates"}},
		{"repaired", broken, without, nil},
		{"broken", with, broken, []string{RuleReadableManifests}},
	} {
		for _, padding := range [][2]int{{0, 0}, {minSideBySide, minSideBySide}, {maxSideBySide, minSideBySide}} {
			blobs := map[string]string{"old": tc.old + strings.Repeat(" ", padding[0]), "new": tc.now + strings.Repeat(" ", padding[1])}
			verdict, err := p.Judge([]git.Change{{Path: "package.json", Old: file("old"), New: file("new")}}, nil,
				func(id string) ([]byte, error) { return []byte(blobs[id]), nil })
			var got []string
			for _, v := range verdict.Violations {
				got = append(got, v.Rule)
			}
			if diff := cmp.Diff(tc.want, got); diff != "" || err != nil {
				t.Errorf("%s, padded by %v: %v\n%s", tc.name, padding, err, diff)
			}
		}
	}

	lost := errors.New("lost")
	_, err := p.Judge([]git.Change{{Path: "package.json", Old: file("old"), New: file("new")}}, nil, func(id string) ([]byte, error) {
		if id == "old" {
			return nil, lost
		}
		return []byte(with + strings.Repeat(" ", minSideBySide)), nil
	})
	if !errors.Is(err, lost) {
		t.Errorf("a failed read of the old side: %v", err)
	}
}
