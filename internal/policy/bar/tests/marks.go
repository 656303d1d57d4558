package tests

import (
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

// mark is something that keeps a test from running or failing.
type mark struct {
	// what is a clause for the reviewer, and key tells one mark from another.
	what, key string
	on        *unit
	// always is set if the test never runs.
	always bool
}

// readMarks gives each unit the marks that are written in it.
func (f *file) readMarks(i int) {
	u, s := f.owners[i], f.statements[i]
	word := f.plain(i)
	candidates, ok := f.candidates[word]
	if !ok {
		for _, m := range markers[f.Language] {
			if m.patterns = slices.DeleteFunc(slices.Clone(m.patterns), func(p string) bool { return !mayStart(p, word) }); len(m.patterns) > 0 {
				candidates = append(candidates, m)
			}
		}
		f.candidates[word] = candidates
	}
	for _, m := range candidates {
		// In a module, Rust's cfg is that of the next item alone.
		if !f.matchAny(i, m.patterns...) || f.Language == source.Rust && m.what == excluded && u.role == suite && i > u.named && f.At(i-1) != "!" {
			continue
		}
		found := mark{what: m.what, key: f.markKey(i), on: u}
		switch m.what {
		case focused, exits, patches, filters:
			f.hooks = append(f.hooks, found)
		default:
			found.always = m.what == skipped && u.role == test && s.within == sure && f.match(i, "!if|unless") &&
				!f.holds(i, i+2, "skipIf|skipif|skipUnless|runIf|importorskip|assum*|omit_*|should_panic|cfg_attr|xfail|DisabledOn*|DisabledIf*|DisabledFor*|Enabled*")
			u.marks = append(u.marks, found)
		}
	}
	// The same words are data anywhere but among a test's own arguments.
	if t := f.Tokens[i]; f.Language == source.JavaScript && u.role != helper && f.match(i, "skip|todo|only|expectFailure :|,|} !false") &&
		t.Parent > 0 && u.named > 0 && f.Tokens[t.Parent].Parent == f.Tokens[u.named].Parent && is(f.At(t.Parent-1), ",|(") {
		if t.Text == "only" {
			f.hooks = append(f.hooks, mark{what: focused, on: u})
		} else {
			u.marks = append(u.marks, mark{what: skipped, key: f.markKey(i), on: u, always: f.match(i+2, `true|"*`)})
		}
	}
}

// markKey spells a mark and the condition that it is under, without any message.
func (f *file) markKey(i int) string {
	s := f.statements[i]
	own := span{i, f.head(s).end}
	if f.Language != source.Ruby && !is(f.At(i+1), ":|=") { // a name, and its arguments
		for own.end = i; own.end < min(s.end, i+maxDepth) && (is(f.At(own.end), "@|#|[|.|raise|new") || f.At(own.end+1) == "."); {
			own.end++
		}
		if f.At(own.end+1) == "(" && f.owners[i].named != own.end+2 {
			own.end = f.Tokens[own.end+1].Pair
		}
	} else if block := f.block(i); block >= 0 {
		own.end = block - 1
	}
	spans := []span{own}
	if f.Language == source.Ruby && f.match(i, rbGroup+" ~"+rbConditions) && !f.match(i, "~focus") {
		spans = append(f.conditions(own), span{i, i})
	}
	if is(f.At(s.start), "if") && s.start != i {
		spans = append(spans, f.condition(s))
	}
	if s.outer != nil && is(f.At(s.outer.start), "if|unless") {
		spans = append(spans, f.condition(s.outer))
	}
	var key strings.Builder
	for _, s := range spans {
		for i := s.start; i <= min(s.end, s.start+maxSpan); i++ {
			if f.kind(i) != source.Operator && !strings.Contains(f.At(i), " ") && !is(f.At(i), "(|)|reason|Skip*|skip|omit|pend|pending|if|pytest|mark|t|tb") || is(f.At(i), "!|!=|==|<|>|<=|>=") || f.At(i) == "||" {
				key.WriteString(f.plain(i))
			}
		}
	}
	return key.String()
}

const rbConditions = "skip|pending|if|unless"

// conditions are those arguments of an RSpec example or group that say whether it runs. Its title and tags do not.
func (f *file) conditions(head span) (all []span) {
	start, says, end := head.start, false, min(head.end, head.start+maxSpan)
	for i := start; i <= end; i = max(i, f.Tokens[i].Pair) + 1 {
		says = says || is(f.At(i), rbConditions)
		if f.At(i) == "," {
			if says {
				all = append(all, span{start, i - 1})
			}
			start, says = i+1, false
		}
	}
	if says {
		all = append(all, span{start, head.end})
	}
	return all
}
