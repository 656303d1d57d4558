package tests

import "github.com/lanekeeper/lanekeeper/internal/policy/bar/source"

// doubt is why an assertion may not fail its test. A greater one is worse.
type doubt int

const (
	sure doubt = iota
	conditional
	afterReturn
	unawaited
	caught
	unreachable
	vacuous
)

var doubts = map[doubt]string{
	conditional: "has an assertion that now runs only under a condition",
	afterReturn: "can return before its assertions",
	unawaited:   "no longer waits for an assertion",
	caught:      swallowed,
	unreachable: "has an assertion that is never reached",
	vacuous:     "has an assertion that cannot fail",
}

const (
	controls = "if|else|elif|unless|try|catch|except|finally|with|switch|match|case|begin"
	loops    = "for|while|loop|until"
	// failures start what fails a test, or passes a failure on.
	failures = "throw|raise|fail|flunk|panic|reject|resume_unwind|Error*|Fatal*|Fail*|assert*|expect|should"
)

// flow works out the doubts of every statement.
func (f *file) flow() {
	left := map[int]doubt{} // what holds for the rest of each block
	for i, s := range f.statements {
		if s.start == i {
			if s.outer != nil {
				s.around = max(s.outer.within, left[f.Tokens[i].Parent])
			}
			s.within = max(s.around, f.guard(s))
		}
		if !f.leaves(i) {
			continue
		}
		d := afterReturn
		if s.start == i && s.within == s.around && s.outer != nil && !is(f.At(s.outer.start), controls) && f.At(i) == "return" {
			d = unreachable
		}
		for at, n := s, 0; at.outer != nil && n < maxDepth; at, n = at.outer, n+1 {
			block := f.Tokens[at.start].Parent
			left[block] = max(left[block], d)
			if first := f.At(at.outer.start); !is(first, controls) && (!is(first, loops) || f.At(i) != "return") {
				break
			}
		}
	}
}

// leaves reports whether a token ends a function or a loop's turn, other than after a failure.
func (f *file) leaves(i int) bool {
	if !f.match(i, "<.|: return|continue|break") && (f.Language != source.Ruby || !f.match(i, "^ next")) {
		return false
	}
	s := f.statements[i]
	if s.outer == nil || f.holds(i, s.end, "done|cb|callback|next ( !)", failures) || f.At(i) == "break" && is(f.At(s.outer.start), "switch") {
		return false
	}
	return !is(f.At(s.outer.start), controls) || !f.holds(max(s.outer.start, i-maxSpan), i, failures)
}

// condition is what an if or a loop asks.
func (f *file) condition(s *statement) span {
	switch start := s.start + 1; {
	case f.Language == source.Ruby && f.kind(s.start) == source.Open && start < s.end:
		return f.statements[start].span
	case f.At(start) == "(" && (f.Language == source.JavaScript || f.Language == source.Java):
		return span{start + 1, f.Tokens[start].Pair - 1}
	default:
		end := f.head(s).end
		if f.At(end) == ":" {
			end--
		}
		return span{start, end}
	}
}

// never reports whether a condition is plainly false.
func (f *file) never(c span) bool {
	if c.end == c.start+2 && f.At(c.start+1) != "." {
		a, b := f.At(c.start), f.At(c.end)
		return a == b && is(f.At(c.start+1), "!=|!==|<|>") || f.literal(c.start) && f.literal(c.end) && a != b && is(f.At(c.start+1), "==|===|>")
	}
	return c.start == c.end && is(f.At(c.start), "false|False|0|nil|null|None|undefined") || f.holds(c.start, c.end, "&&|and false|False", "<==|!=|===|!== false|False &&|and")
}

func (f *file) guard(s *statement) doubt {
	first := f.At(s.start)
	switch {
	case is(first, "if|unless|while"):
		if first != "unless" && f.never(f.condition(s)) {
			return unreachable
		}
		if first != "while" && (s.next == nil || !is(f.At(s.next.start), "else|elif")) && (f.Language != source.Ruby || !f.holds(s.start, s.end, "^ else")) {
			return conditional
		}
	case first == "for" && f.holds(s.start, f.head(s).end, "in|of [|( ]|)", "range 0 {", "range ( 0 )", "in 0 .. 0"):
		return unreachable
	case first == "try":
		for c, n := s.next, 0; c != nil && is(f.At(c.start), "catch|except") && n < maxDepth; c, n = c.next, n+1 {
			if f.expects(s, c) {
				continue
			}
			if !f.holds(c.start, c.end, failures, "done ( !)") || f.holds(c.start, c.end, "Error ) { }") {
				return caught
			}
		}
	case f.Language == source.Ruby:
		return f.rubyGuard(s)
	case f.Language == source.JavaScript && f.unawaited(s):
		return unawaited
	case f.matchAny(s.start, "with ~suppress", "let _ = ~catch_unwind ( ~;") && (first == "with" || f.At(s.start+1) == "_"):
		return caught
	}
	return sure
}

// expects reports whether a try fails unless it ends in an exception, of a type that its failure does not have.
func (f *file) expects(try, clause *statement) bool {
	last := f.statements[max(try.start, try.end-1)]
	return f.Language == source.Java && f.matchAny(last.start, "fail (", "_ . fail (") && !f.holds(clause.start, f.head(clause).end, "Throwable|Error|Assertion*")
}

func (f *file) rubyGuard(s *statement) doubt {
	for c, n := s.next, 0; c != nil && n < maxSpan; c, n = c.next, n+1 {
		if f.At(c.start) == "rescue" {
			if s.outer != nil && !f.holds(c.start, s.outer.end, failures) {
				return caught
			}
			break
		}
	}
	switch {
	case f.match(s.start, "!rescue ~rescue"):
		return caught
	case f.matchAny(s.end-1, "if false|nil", "unless true"):
		return unreachable
	case f.matchAny(s.start, "!if|unless ~if|unless !:") || f.kind(s.end) == source.Close && f.match(f.Tokens[s.end].Pair-1, "0 . times"):
		return conditional
	}
	return sure
}

// unawaited reports whether a statement starts something that may end after its test.
func (f *file) unawaited(s *statement) bool {
	if s.outer == nil || f.At(f.Tokens[s.start].Parent) != "{" || is(f.At(s.start), "await|return|const|let|var|yield") ||
		!f.matchAny(s.start, "~then|rejects|resolves|doesNotReject", "setTimeout|setImmediate|queueMicrotask (", "process . nextTick", "~forEach ( async", "( async") {
		return false
	}
	return !f.match(s.start, "~=") && !f.holds(s.start, s.end, "done|end|resolve|cb|callback") && !f.holds(f.owners[s.start].start, s.start, "done|plan")
}
