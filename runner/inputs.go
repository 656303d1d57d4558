package runner

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/glob"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// inputsDigest covers a definition, the base, and the files that match inputs.
// If none does, it covers all: a misspelt pattern must not keep a pass for ever.
func inputsDigest(definition, base string, inputs []string, files []git.File) string {
	patterns := exactSet(inputs)
	if matching := slices.DeleteFunc(slices.Clone(files), func(f git.File) bool { return len(patterns.Match(f.Path)) == 0 }); len(matching) > 0 {
		files = matching
	}
	h := sha256.New()
	fmt.Fprintf(h, "%s\x00%s\x00", definition, base)
	for _, f := range files {
		fmt.Fprintf(h, "%s %s %s\x00", f.Mode, f.ID, f.Path)
	}
	return digest.Sum(h)
}

func exactSet(patterns []string) *glob.Set {
	set := glob.NewSet()
	for _, pattern := range patterns {
		_ = set.Add(pattern, 0) // admission refuses one that is invalid, and here it matches nothing
	}
	return set
}

// withoutNeededReuse makes a check run, although it could be reused, if a later
// one that does run may need its output.
func withoutNeededReuse(checks []protocol.Check, base string, files []git.File) []protocol.Check {
	checks = slices.Clone(checks)
	var needed []string
	for i, check := range slices.Backward(checks) {
		if slices.Contains(needed, check.Name) {
			checks[i].Reusable = nil
		}
		if checks[i].Reusable[inputsDigest(check.Definition, base, check.Inputs, files)] == "" {
			needed = append(needed, check.After...)
		}
	}
	return checks
}
