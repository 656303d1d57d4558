package policy

import (
	"cmp"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
)

// additions reads "add the X package" and the like. Many packages are named by
// ordinary words, so something in the clause must say that X is one.
func (s sentence) additions() []wish {
	i := s.phrase(0, addVerbs)
	if i == 0 || s.at(i-1).pause {
		return nil
	}
	// "add a dependency on X", "add the package X"
	if e, noun, ok := s.packageNoun(i); ok {
		if s.at(noun+1).lower == "on" {
			noun++
		} else if s.at(noun).pause {
			return nil
		}
		names, last := s.list(noun+1, s.isName)
		return s.wishFor(e, names, last)
	}
	definite := s.at(i).lower == "the"
	if definite {
		i++
	}
	names, last := s.list(i, s.isName)
	if names == nil {
		return nil
	}
	if next := s.at(last + 1).lower; !s.at(last).pause {
		after := last + 1
		if next == "as" || next == "to" {
			after++
		}
		// "add the X package", "add X as a dependency", "add X to the dependencies"
		if e, noun, ok := s.packageNoun(after); ok && (next != "to" || strings.HasSuffix(s.at(noun).lower, "dependencies")) {
			return s.wishFor(e, names, noun)
		}
		// "add X to package.json"
		if determiners[s.at(after).lower] {
			after++
		}
		if next == "to" && dependencies.Recognized(s.at(after).text) {
			return s.wishFor("", names, after)
		}
	}
	// "install X", "add X@2"
	if !definite && (s.at(0).lower == "install" || bareName(names[0]) != names[0]) {
		if s.complete(last) {
			return s.wishFor("", names, last)
		}
		// The "and" of "install request and response interceptors" joins two adjectives.
		if bareName(names[0]) != names[0] || len(names) > 1 && s.startsClause(last) {
			return s.wishFor("", names[:1], i)
		}
	}
	return nil
}

// startsClause reports whether the word at i is surely a verb: a known one, or one with an object.
func (s sentence) startsClause(i int) bool {
	next := s.at(i + 1).lower
	return determiners[next] || objects[next] || runVerbs[s.at(i).lower] ||
		s.phrase(i, addVerbs)+s.phrase(i, editVerbs)+s.phrase(i, looseEditVerbs) > 0
}

func (s sentence) isName(i int) bool {
	w := s.words[i].lower
	return !determiners[w] && !connectors[w] && !packageNouns[w] && !notPackages[w]
}

// packageNoun reads "a dev dependency" or "npm module" from i, and returns the noun's position.
func (s sentence) packageNoun(i int) (e dependencies.Ecosystem, noun int, ok bool) {
	if determiners[s.at(i).lower] {
		i++
	}
	for {
		told, isAdjective := packageAdjectives[s.at(i).lower]
		if !isAdjective {
			break
		}
		e = cmp.Or(e, told)
		i++
	}
	return e, i, packageNouns[s.at(i).lower] || e != "" && s.at(i).lower == "module"
}

// wishFor returns the names as wishes, if the object really ends at last.
func (s sentence) wishFor(e dependencies.Ecosystem, names []string, last int) []wish {
	if !s.complete(last) || s.mentions(last, func(w string) bool { return writings[w] }) {
		return nil
	}
	var found []wish
	for _, written := range names {
		prefix, name := splitDependency(written)
		found = append(found, wish{ecosystem: cmp.Or(prefix, e), name: name})
		// People call moment "Moment.js".
		if short, ok := strings.CutSuffix(name, ".js"); ok {
			found = append(found, wish{ecosystem: dependencies.NPM, name: short})
		}
	}
	return found
}
