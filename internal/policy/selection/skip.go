package selection

import (
	"strings"

	"github.com/lanekeeper/lanekeeper/api/shared"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// skip is what the skip rules make of a change.
type skip struct {
	// rest holds the files that no rule matches.
	rest []File
	// why is set, and exceptions may be, if the rules match every file.
	why        string
	exceptions []demand
}

func skipOf(rules []protocol.Skip, files []File) skip {
	set := glob.NewSet()
	for i, rule := range rules {
		set.Grant(shared.Strings(rule.Paths), i)
	}
	var s skip
	matched := make([][]File, len(rules))
	for _, f := range files {
		ids := set.Match(f.Path)
		if len(ids) == 0 {
			s.rest = append(s.rest, f)
		}
		for _, id := range ids {
			matched[id] = append(matched[id], f)
		}
	}
	// No rule has said anything about an empty change.
	if len(s.rest) > 0 || len(files) == 0 {
		return s
	}
	var names []string
	for i, rule := range rules {
		if len(matched[i]) > 0 {
			names = append(names, rule.Name)
			s.exceptions = append(s.exceptions, demand{checks: shared.Strings(rule.Except), why: "skip rule " + rule.Name + " keeps it for " + example(matched[i])})
		}
	}
	s.why = "skip rule " + strings.Join(names, " or ") + " covers the whole change: " + example(files)
	return s
}
