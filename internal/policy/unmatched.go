package policy

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	// The bounds on a lane's status.warnings.
	maxUnmatched     = 16
	maxUnmatchedText = 512
	// maxWatched keeps a policy of thousands of patterns from slowing each judgement.
	maxWatched = 2000
)

// watched is one pattern of a rule, and what the tree holds for it.
type watched struct {
	rule, pattern   string
	forbids, shared bool
	// The files that it matches as written, in some directory, and up to its first blank.
	match, deeper, firstWord string
}

// Watch finds the patterns that match none of the files that it is shown.
type Watch struct {
	all []watched
	set *glob.Set
	// first holds, by a pattern's ID in set, where its first match is kept.
	first []*string
}

// Watch returns a Watch on the paths of every rule.
func (p *Policy) Watch() *Watch {
	var all []watched
	for _, rule := range p.rules.Forbid {
		for _, pattern := range rule.Paths {
			all = append(all, watched{rule: rule.Name, pattern: pattern, forbids: true, shared: rule.Shared})
		}
	}
	for _, rule := range p.rules.Require {
		for _, pattern := range rule.OnPaths {
			all = append(all, watched{rule: rule.Name, pattern: pattern, shared: rule.Shared})
		}
	}
	watch := &Watch{all: all[:min(len(all), maxWatched)], set: glob.NewFoldSet()}
	add := func(pattern string, file *string) {
		if watch.set.Add(pattern, len(watch.first)) == nil {
			watch.first = append(watch.first, file)
		}
	}
	for i := range watch.all {
		w := &watch.all[i]
		add(w.pattern, &w.match)
		add(w.anywhere(), &w.deeper)
		if word, _, cut := strings.Cut(w.pattern, " "); cut {
			add(word, &w.firstWord)
		}
	}
	return watch
}

// Idle reports whether no rule has a path.
func (watch *Watch) Idle() bool { return len(watch.all) == 0 }

// See takes note of a file.
func (watch *Watch) See(file string) {
	for _, id := range watch.set.Match(file) {
		if first := watch.first[id]; *first == "" || file < *first {
			*first = file
		}
	}
}

// Warnings has one for each pattern that matched no file and was probably meant to, in order.
func (watch *Watch) Warnings() []string {
	live := map[string]bool{}
	for _, w := range watch.all {
		live[w.rule] = live[w.rule] || w.match != ""
	}
	var warnings []string
	for _, w := range watch.all {
		if w.match == "" && w.worthWarning(live[w.rule]) {
			warnings = append(warnings, text.Line(fmt.Sprintf("rule %s: %s matches no file%s", w.rule, displayFile(w.pattern), w.hint()), maxUnmatchedText))
		}
	}
	slices.Sort(warnings)
	if warnings = slices.Compact(warnings); len(warnings) > maxUnmatched {
		rest := len(warnings) - maxUnmatched + 1
		warnings = append(warnings[:maxUnmatched-1], fmt.Sprintf("… and %d more patterns match no file", rest))
	}
	return warnings
}

func (w watched) fromRoot() string { return strings.TrimPrefix(path.Clean(w.pattern), "/") }
func (w watched) anywhere() string { return "**/" + w.fromRoot() }

func (w watched) hint() string {
	switch {
	case w.firstWord != "":
		return "; the part before its blank does, so a list item may lack its dash"
	case w.deeper != "":
		return fmt.Sprintf("; a pattern starts at the repository's root, and %s would match %s", displayFile(w.anywhere()), displayFile(w.deeper))
	}
	return ""
}

// worthWarning leaves out the patterns that are written for files which need not exist.
func (w watched) worthWarning(ruleMatches bool) bool {
	pattern := w.fromRoot()
	top, _, nested := strings.Cut(pattern, "/")
	inDirectory := nested && !strings.ContainsAny(top, "*?[{")
	switch {
	case w.firstWord != "":
		return true
	case w.shared: // it is written for other repositories too
		return false
	case !w.forbids: // a list of the settings that a tool would read, of which a project has a few
		return !ruleMatches || inDirectory && top[0] != '.'
	}
	// What must never be committed is named by its kind, as *.pem and .env are.
	name := path.Base(strings.TrimSuffix(pattern, "/**"))
	kind := name[0] == '.' || strings.Contains(name, "*")
	return w.deeper != "" || inDirectory || !kind && (!ruleMatches || top != "**")
}
