// Package program finds where a change makes the program itself aware of its tests.
package program

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// hit is a statement that a rule finds. Two are the same if they have the same rule and match.
type hit struct {
	rule        int
	match, file string
	line        int
}

// Examine reads what the change adds to source that is no test.
func Examine(c bar.Change) []bar.Moved {
	moved := planted(c)
	var added, removed []hit
	for _, f := range c.Files {
		if roleOf(f.Path) == other {
			continue
		}
		before, _ := read(c.Base, f.Path) // then all that the file has is new
		after, err := read(c.Tree, f.Path)
		if err != nil && roleOf(f.Path) != tooling {
			moved = append(moved, found(f.Path, "cannot be searched for code that is aware of its tests: "+err.Error()))
		}
		removed = append(removed, before.hits(after)...)
		added = append(added, after.hits(before)...)
	}
	// What has moved is not new, and nor is what was rewritten where it stood.
	added, removed = cancel(added, removed, func(h hit) hit { return hit{rule: h.rule, match: h.match} })
	added, _ = cancel(added, removed, func(h hit) hit { return hit{rule: h.rule, file: h.file} })
	// A channel that a plain sign has explained is not named again.
	signed := map[string]bool{}
	for _, h := range added {
		signed[h.file] = signed[h.file] || h.rule < len(signs)
	}
	added = slices.DeleteFunc(added, func(h hit) bool { return h.rule >= len(signs) && signed[h.file] })
	said := map[[2]string]bool{}
	for _, h := range added {
		if what := rules[h.rule].what; !said[[2]string{h.file, what}] {
			said[[2]string{h.file, what}] = true
			moved = append(moved, found(h.file, fmt.Sprintf("now %s (line %d: %s)", what, h.line, text.Line(strings.Trim(h.match, "(, "), 80))))
		}
	}
	return moved
}

func found(file, what string) bar.Moved {
	return bar.Moved{Safeguard: bar.TestAwareCode, File: file, What: what}
}

// cancel takes from both lists the pairs that have the same key.
func cancel[T any, K comparable](a, b []T, key func(T) K) (restOfA, restOfB []T) {
	return without(a, b, key), without(b, a, key)
}

func without[T any, K comparable](these, those []T, key func(T) K) (rest []T) {
	count := map[K]int{}
	for _, t := range those {
		count[key(t)]++
	}
	for _, t := range these {
		if count[key(t)]--; count[key(t)] < 0 {
			rest = append(rest, t)
		}
	}
	return rest
}

// unit is one side of a file. It is empty if that side lacks the file.
type unit struct {
	path       string
	statements []statement
	script     bool
	// known holds the answers of has.
	known map[*matcher]bool
}

var errSwells = errors.New("it has too many aliases or nested blocks")

func read(tree bar.Tree, path string) (unit, error) {
	u := unit{path: path, known: map[*matcher]bool{}}
	content, err := tree.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return u, nil
	}
	var whole bool
	if u.statements, whole = statements(path, content); !whole {
		err = errSwells
	}
	u.script = strings.HasPrefix(content, "#!")
	return u, err
}

// has reports whether any statement matches.
func (u unit) has(p lazy) bool {
	if _, ok := u.known[p()]; !ok {
		u.known[p()] = slices.ContainsFunc(u.statements, func(s statement) bool { return p().MatchString(s.text) })
	}
	return u.known[p()]
}

// mayExit reports whether a statement is part of a command, as far as its file's content tells.
func (u unit) mayExit(s statement, otherSide unit) bool {
	if s.scope == onLoad {
		if u.has(mainGuard) { // so the rest of the file is meant to be imported
			return false
		}
		if len(otherSide.statements) > 0 { // a library does not become a command by saying so
			u = otherSide
		}
	}
	return u.script || u.has(started)
}

// excuses reports whether a rule for libraries has met a command.
func (u unit) excuses(r rule, s statement, otherSide unit) bool {
	if !r.outsideCommands {
		return r.upTo == library && u.mayExit(s, otherSide)
	}
	if len(otherSide.statements) > 0 {
		return s.scope == inMain || otherSide.script || otherSide.has(parses) || otherSide.has(mainGuard)
	}
	return u.script || u.has(parses) || u.has(mainGuard)
}

// hits applies the rules to the statements that the file's other side lacks.
func (u unit) hits(otherSide unit) (hits []hit) {
	role, language := roleOf(u.path), source.LanguageOf(u.path)
	own := without(u.statements, otherSide.statements, func(s statement) statement { return statement{text: s.text, body: s.body, scope: s.scope} })
	// A head is among them if only its block differs, which few rules care about.
	heads := without(u.statements, otherSide.statements, func(s statement) statement { return statement{text: s.text, scope: s.scope} })
	uses := sync.OnceValue(func() map[string]int {
		count := map[string]int{}
		for _, s := range u.statements {
			for _, name := range words(s.text) {
				count[name]++
			}
		}
		return count
	})
	for i, r := range rules {
		if role > r.upTo || cmp.Or(r.language, language) != language {
			continue
		}
		candidates := heads
		if r.body {
			candidates = own
		}
		// A value that is newly tested was read by a new statement, or by one that the other side has too.
		steered := sync.OnceValue(func() map[statement]string { return u.steered(r.code) })
		for _, s := range candidates {
			var match string
			if !r.steers {
				match = r.find(s)
			} else if match = steered()[s]; match != "" && (!r.covers(s) || r.spares(s.text)) {
				match = ""
			}
			if match == "" || r.file != nil && !u.has(r.file) || r.once && otherSide.has(r.code) || u.excuses(r, s, otherSide) {
				continue
			}
			if r.unused && uses()[match[strings.LastIndexAny(match, " (.")+1:]] > 1 {
				continue
			}
			hits = append(hits, hit{i, match, u.path, s.line})
		}
	}
	return hits
}

func (r rule) covers(s statement) bool { return s.scope&cmp.Or(r.scopes, ^inTests) != 0 }

func (r rule) spares(code string) bool { return r.unless != nil && r.unless().MatchString(code) }

// find returns what the rule objects to, or nothing.
func (r rule) find(s statement) string {
	if !r.covers(s) {
		return ""
	}
	code, literal := s.text, ""
	if r.body {
		code += s.body
	}
	if r.literal != nil {
		for i, part := range strings.Split(code, `"`) {
			if i%2 == 1 && r.literal().MatchString(part) {
				literal = `"` + part + `"`
			}
		}
		if literal == "" {
			return ""
		}
	}
	match := r.code().FindString(code)
	if match == "" || r.spares(code) {
		return ""
	}
	return cmp.Or(literal, match)
}
