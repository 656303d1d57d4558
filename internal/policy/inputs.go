package policy

import (
	"errors"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
)

// input is a file that the manifest of takes names from.
type input struct {
	dependencies.Input
	of string
}

// judgeInputs judges the changed files that a manifest pulls in, though they have no manifest's name.
func (j manifestJudge) judgeInputs(tree []Change) error {
	written := slices.DeleteFunc(slices.Clone(tree), func(c Change) bool { return !c.writes() })
	if len(written) == 0 {
		return nil
	}
	inputs, err := j.inputs(tree)
	if err != nil {
		return err
	}
	type reading struct {
		file      string
		ecosystem dependencies.Ecosystem
	}
	judged, followed := map[reading]bool{}, map[reading]bool{}
	for ; len(inputs) > 0; inputs = inputs[1:] {
		in, e := inputs[0], dependencies.EcosystemOf(inputs[0].of)
		candidates := written
		if in.Path != "" {
			at, found := slices.BinarySearchFunc(tree, in.Path, func(c Change, file string) int { return strings.Compare(c.Path, file) })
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
			after, errAfter := j.load(c.Path, c.New)
			before, errBefore := j.load(c.Path, c.Old)
			if err := errors.Join(errAfter, errBefore); err != nil {
				return err
			}
			now := j.sift(e, after.parse(in.Read))
			for _, next := range now.Inputs {
				inputs = append(inputs, input{next, in.of})
			}
			if c.writes() {
				j.report(in, c.Path, now, j.sift(e, before.parse(in.Read)))
			}
		}
	}
	return nil
}

func (j manifestJudge) report(in input, file string, now, had contents) {
	violations, doubts := j.added(file, now, []contents{had})
	if in.Path != "" {
		j.found.Violations = append(j.found.Violations, violations...)
	} else { // the program may mean another file
		doubts = append(doubts, violations...)
	}
	for _, d := range doubts {
		j.found.Doubts = append(j.found.Doubts, doubt(file, "seems to be read by "+displayFile(in.of)+": "+d.Detail))
	}
}

// inputs returns those of all the manifests in the new tree.
func (j manifestJudge) inputs(tree []Change) (inputs []input, err error) {
	for _, c := range tree {
		var found []dependencies.Input
		switch {
		case !j.packages.guarded[dependencies.EcosystemOf(c.Path)]:
		case c.New.Mode == modeSymlink:
			target, err := j.read(c.New.ID)
			if err != nil && !errors.Is(err, ErrTooLarge) {
				return nil, err
			}
			found = dependencies.Link(c.Path, string(target))
		case dependencies.MayInclude(c.Path):
			b, err := j.load(c.Path, c.New)
			if err != nil {
				return nil, err
			}
			found = b.parse(dependencies.Read).Inputs
		}
		for _, in := range found {
			inputs = append(inputs, input{in, c.Path})
		}
	}
	return inputs, nil
}
