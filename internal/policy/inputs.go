package policy

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
)

// input is a file that the manifest of takes names from.
type input struct {
	dependencies.Input
	of string
}

// judgeInputs judges the changed files that a manifest pulls in, though they have no manifest's name.
func (j *manifestJudge) judgeInputs(tree []git.Change) {
	written := slices.DeleteFunc(slices.Clone(tree), func(c git.Change) bool { return !writes(c) })
	if len(written) == 0 {
		return
	}
	type reading struct {
		file      string
		ecosystem dependencies.Ecosystem
	}
	judged, followed := map[reading]bool{}, map[reading]bool{}
	for inputs := j.inputs(tree); len(inputs) > 0; inputs = inputs[1:] {
		in, e := inputs[0], dependencies.EcosystemOf(inputs[0].of)
		candidates := written
		if in.Path != "" {
			at, found := slices.BinarySearchFunc(tree, in.Path, func(c git.Change, file string) int { return strings.Compare(c.Path, file) })
			if !found || followed[reading{in.Path, e}] {
				continue
			}
			followed[reading{in.Path, e}], candidates = true, tree[at:at+1]
		}
		for _, c := range candidates {
			if in.Path == "" && judged[reading{c.Path, e}] || !in.Matches(c.Path) {
				continue
			}
			judged[reading{c.Path, e}] = true
			now := j.sift(e, j.load(c.Path, c.New).parse(in.Read))
			for _, next := range now.Inputs {
				inputs = append(inputs, input{next, in.of})
			}
			if writes(c) {
				j.report(in, c.Path, now, j.sift(e, j.load(c.Path, c.Old).parse(in.Read)))
			}
		}
	}
}

func (j *manifestJudge) report(in input, file string, now, had contents) {
	violations, doubts := j.added(file, now, []contents{had})
	if in.Path != "" {
		j.found = append(j.found, violations...)
	} else { // the program may mean another file
		doubts = append(doubts, violations...)
	}
	for _, d := range doubts {
		j.doubts = append(j.doubts, doubt(file, "seems to be read by "+displayFile(in.of)+": "+d.Detail))
	}
}

// inputs returns those of all the manifests in the new tree.
func (j *manifestJudge) inputs(tree []git.Change) (inputs []input) {
	for _, c := range tree {
		var found []dependencies.Input
		switch {
		case !j.packages.guarded[dependencies.EcosystemOf(c.Path)]:
		case c.New.Mode == git.ModeSymlink:
			target, err := j.read(c.New.ID)
			if err != nil && !errors.Is(err, ErrTooLarge) {
				j.err = cmp.Or(j.err, err)
			}
			found = dependencies.Link(c.Path, string(target))
		case dependencies.MayInclude(c.Path):
			found = j.load(c.Path, c.New).parse(dependencies.Read).Inputs
		}
		for _, in := range found {
			inputs = append(inputs, input{in, c.Path})
		}
	}
	return inputs
}
