package policy

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
)

// lookAhead bounds the words read after a verb, which keeps the work linear.
const lookAhead = 64

// wish is a path that a brief orders changed, or a package that it orders added.
type wish struct {
	path      string
	ecosystem dependencies.Ecosystem
	name      string
}

// wishes returns what a sentence unmistakably orders. A false alarm costs more
// than a miss, so a verb counts only at the head of a clause, with nothing
// before it that negates, supposes or narrates.
func wishes(s sentence) []wish {
	polite := s.at(1).lower == "you" && s.phrase(0, leadIns) > 0
	if s.question && !polite || slices.ContainsFunc(s.words, func(w word) bool { return retractions[w.lower] }) {
		return nil
	}
	var found []wish
	head, describes, removes := true, false, false
	for i := 0; i < len(s.words); i++ {
		w := s.words[i]
		if s.hedgesAt(i) {
			break
		}
		if head || conjunctions[w.lower] {
			if n := s.phrase(i, leadIns); n > 0 {
				describes = describes && n == 1 && w.lower != "so" && w.lower != "please"
				head = true
				i += n - 1
				continue
			}
		}
		describes = describes || predicates[w.lower] || i == 0 && subjects[w.lower]
		removes = removes && !conjunctions[s.at(i-1).lower]
		rest := sentence{words: s.words[i:min(i+lookAhead, len(s.words))]}
		switch {
		case describes, removes:
		case head && runVerbs[w.lower], instruments[w.lower]:
			found = append(found, sentence{words: rest.words[1:]}.command()...)
		case w.lower == "by" && s.at(i+1).lower == "running":
			found = append(found, sentence{words: rest.words[2:]}.command()...)
		case head:
			found = append(found, slices.Concat(rest.command(), rest.additions(), rest.edits())...)
		}
		removes = (removes || head && removals[w.lower]) && !w.comma
		head = w.pause || conjunctions[w.lower]
	}
	return found
}

// complete reports whether the object whose last word is at i ends there.
func (s sentence) complete(i int) bool {
	next := s.at(i + 1).lower
	return !predicates[next] && (next == "" || s.at(i).pause || connectors[next])
}

// mentions reports whether the clause, after the word at i, has a word that passes the test.
func (s sentence) mentions(i int, test func(string) bool) bool {
	for ; i+1 < len(s.words) && !s.words[i].pause && !conjunctions[s.words[i+1].lower]; i++ {
		if test(s.words[i+1].lower) {
			return true
		}
	}
	return false
}

// command reads an install command, up to where English resumes.
func (s sentence) command() []wish {
	var args []string
	for i, w := range s.words {
		if connectors[w.lower] || predicates[w.lower] || subjects[w.lower] && w.lower != "i" || s.hedgesAt(i) {
			break
		}
		args = append(args, w.text)
		if w.pause || w.code && i > 0 {
			break
		}
	}
	last := len(args) - 1
	// In "npm install moment in CI fails", the command is what is described.
	if last < 1 || !s.complete(last) || s.at(last+1).lower != "to" && s.mentions(last, func(w string) bool { return predicates[w] }) {
		return nil
	}
	e, names := InstalledPackages(args)
	var found []wish
	for _, name := range names {
		found = append(found, wish{ecosystem: e, name: name})
	}
	return found
}

// list reads "a, b and c" from i, and returns the position of its last item.
func (s sentence) list(i int, isItem func(i int) bool) (items []string, last int) {
	for i < len(s.words) && isItem(i) {
		items, last = append(items, s.words[i].text), i
		switch {
		case s.at(i+1).lower == "and":
			i += 2
		case s.words[i].comma:
			i++
		default:
			return items, last
		}
	}
	return items, last
}

var (
	lineNumber = regexp.MustCompile(`(:[0-9]+)+$|#L[0-9]+$`)
	// notAPath matches URLs, routes, and names such as CI/CD and Node.js.
	notAPath    = regexp.MustCompile(`://|^/[^.]*$|^[A-Z]+(/[A-Z]+)+$|^[A-Z][a-z]+\.js$`)
	buildScript = regexp.MustCompile(`^[A-Z][a-z]+file$`)
)

// edits reads "edit PATH" and the like.
func (s sentence) edits() []wish {
	loose := s.phrase(0, looseEditVerbs)
	i := loose + s.phrase(0, editVerbs)
	if i == 0 || s.at(i-1).pause {
		return nil
	}
	for pathFillers[s.at(i).lower] && !s.at(i).pause {
		i++
	}
	paths, last := s.list(i, func(i int) bool {
		w := s.words[i]
		named := pathNouns[s.at(i+1).lower] || pathNouns[s.at(i-1).lower]
		return !notAPath.MatchString(w.text) &&
			(strings.Contains(w.text, "/") || path.Ext(w.text) != "" || named || buildScript.MatchString(w.text))
	})
	if !s.at(last).pause && pathNouns[s.at(last+1).lower] {
		last++
	}
	if !s.complete(last) || loose > 0 && s.mentions(last, func(w string) bool { return w == "in" || w == "from" }) {
		return nil
	}
	if reworkVerbs[s.at(0).lower] && s.namesDestination(last) || s.keepsOriginal(last) {
		return nil
	}
	var found []wish
	for _, p := range paths {
		found = append(found, wish{path: lineNumber.ReplaceAllString(p, "")})
	}
	return found
}

// namesDestination reports whether the clause, after the word at i, puts its
// result elsewhere, as in "rewrite A as a new file" or "refactor A into src/b.js".
func (s sentence) namesDestination(i int) bool {
	for expected := false; i+1 < len(s.words) && !s.words[i].pause && !conjunctions[s.words[i+1].lower]; i++ {
		w := s.words[i+1]
		if expected && (copies[w.lower] && s.at(i).lower != "the" || strings.Contains(w.text, "/") && !notAPath.MatchString(w.text)) {
			return true
		}
		expected = destinations[w.lower] || expected && pathFillers[w.lower]
	}
	return false
}

// keepsOriginal reports whether the words after i say that the file itself stays.
// "Keep the original behaviour" does not.
func (s sentence) keepsOriginal(i int) bool {
	for keeps := false; i < len(s.words); i++ {
		keeps = keeps || keepers[s.words[i].lower]
		if !keeps || s.words[i].lower != "original" && s.words[i].lower != "originals" {
			continue
		}
		end := i
		if pathNouns[s.at(i+1).lower] {
			end++
		}
		if next := s.at(end + 1).lower; next == "" || s.at(end).pause || unchanged[next] {
			return true
		}
	}
	return false
}
