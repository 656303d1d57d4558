package tests

import (
	"strconv"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/bar/source"
)

// strength is how much an assertion pins down.
type strength int

const (
	// incidental only says that a step gave no error. It goes when the step does.
	incidental strength = iota
	present
	truthy
	partial
	exact
	// opaque is a helper's that cannot be read. It can stand for any other, and any other for it.
	opaque
)

// The words of matchers, in lower case and without "assert", "to", "be" and underscores.
const (
	presentWords = "defined|notnull|notnil|notnone|isnotnone|isnotnull|notundefined|exist|exists|notequal*|notstrictequal|notdeep*|isnotequalto|ne|notsame|" +
		"instanceof|isinstance*|kindof|a|an|istype|typeof|anything|any|notempty|isnotempty|notzero|issome|present|respondto|callable|hasattr"
	partialWords = "contain*|include*|match|matches|matchobject|regex*|greater*|less*|above|below|least|most|isgreater*|isless*|between|isbetween|" +
		"startswith|endswith|startwith|endwith|closeto|iscloseto|almostequal|approx|within|indelta|inepsilon|in|notin|operator|objectcontaining|" +
		"stringcontaining|subset|haveproperty|ispositive|positive|errorcontains"
	exactWords  = "equal*|strictequal|deep*|eq|eql|isequalto|same*|issameas|is|arrayequals|listequal|dictequal|empty|isempty|zero|iszero|havelength|hassize|len|containsexactly*|containexactly|matcharray|matchsnapshot|matchinlinesnapshot|havebeencalledwith|calledwith|calledoncewith|erroris"
	truthWords  = "assert|refute|ok|true|false|truthy|falsy|falsey|istrue|isfalse|nil|null|isnull|none|isnone|undefined|error|havebeencalled|called"
	raisesWords = "throw*|raise*|rejects|shouldpanic|thatthrownby|thatexceptionoftype"
	constants   = "true|false|True|False|nil|null|None|undefined"
)

// matcher reduces a name such as assert_not_nil or toBeDefined to the word that the lists above have.
func matcher(name string) string {
	name = strings.ToLower(strings.ReplaceAll(strings.TrimSuffix(name, "?"), "_", ""))
	if name == "tobe" {
		return "eq"
	}
	if rest, ok := strings.CutPrefix(name, "refute"); ok && rest != "" {
		return "not" + rest
	}
	for _, prefix := range []string{"assert", "must", "to", "be"} {
		if rest := strings.TrimPrefix(name, prefix); rest != "" && !is(name, "between|below") {
			name = rest
		}
	}
	return name
}

func (f *file) strength(s span) strength {
	var found [opaque]bool
	negated, constant, level := false, false, f.Tokens[s.start].Parent
	for i := s.start; i <= min(s.end, s.start+maxSpan); i++ {
		t := f.Tokens[i]
		outer := t.Parent == level
		if !outer && (t.Parent < 0 || f.Tokens[t.Parent].Parent != level || f.At(t.Parent) != "(") {
			continue // deeper down are the test's data
		}
		word := t.Text
		if t.Kind == source.Word && (outer || is(f.At(i+1), "(") || is(word, "typeof|instanceof|in")) {
			word = matcher(word)
		} else if t.Kind == source.Word && !is(word, constants) {
			continue
		}
		// In an equality's arguments, a name or a sign is the program's.
		switch inner := !outer && found[exact] && !is(word, "typeof|any|anything|approx|objectcontaining"); {
		case f.match(i-1, "== [|{ ]|}"):
			constant = true
		case is(t.Text, constants):
			constant = constant || is(f.At(i-1), "==|===|!=|!==|is|not|(|,|eq|be|equal") && is(f.At(i+1), ")|,") || i == s.end
		case inner:
		case outer && is(word, raisesWords):
			return f.raises(i, s)
		case word == "noerror":
			return incidental
		case is(word, "not|notto|tonot") && outer && (f.At(i-1) == "." || f.At(i-1) == "is"):
			negated = true
		case is(word, "!=|!==") || is(word, presentWords) && (len(word) > 2 || f.At(i-1) == "." || is(t.Text, "be_*|assert*")):
			found[present] = true
		case is(word, exactWords+"|==|==="):
			found[exact] = true
		case is(word, ">|>=|<|<=|=~|"+partialWords):
			found[partial] = true
		case is(word, truthWords):
			found[truthy] = true
		}
	}
	switch {
	case f.holds(s.start, s.end, "typeof|anything") && found[present], negated && !found[partial], found[present] && !found[exact] && !found[partial]:
		return present
	case f.holdsText(s, "||", "or") && found[truthy]:
		return truthy
	case found[partial] && (!found[exact] || f.holds(s.start, s.end, "approx|objectContaining")):
		return partial
	case found[exact] && !constant:
		return exact
	case found[exact] || found[truthy] || constant:
		return truthy
	}
	return opaque
}

// raises rates an assertion that something fails by how much it says of the error.
func (f *file) raises(i int, s span) strength {
	if f.match(i, "rejects . to*") {
		i += 2
	}
	says := 0
	for _, e := range f.elements(i + 1) {
		if f.At(i+1) == "(" && !f.holds(e.start, e.end, "=>|->|function|lambda") && !f.match(e.start, "Exception|BaseException|Throwable|StandardError|Error") {
			says++
		}
	}
	if f.At(i+1) != "(" && i < s.end || f.holds(i, s.end, ". hasMessage*|isInstanceOf") {
		says++
	}
	if f.At(i) == "assertRaises" { // what follows the type is the call to make
		says = min(says, 1)
	}
	return truthy + strength(min(says, 2))
}

// widened reports whether an assertion is another with more tolerance, or a laxer bound.
func widened(was, now claim) bool {
	if was.end-was.start != now.end-now.start || was.end-was.start > maxSpan || was.row || was.strength != now.strength {
		return false
	}
	direction := 0.0 // in which the numbers from here on are looser
	for n := range was.end - was.start + 1 {
		a, b := was.file.At(was.start+n), now.file.At(now.start+n)
		if a != b {
			x, errA := strconv.ParseFloat(a, 64)
			y, errB := strconv.ParseFloat(b, 64)
			last := !was.file.holds(was.start+n+1, was.end, ",") || was.file.At(was.start+n-1) == "="
			return errA == nil && errB == nil && last && (y-x)*direction > 0
		}
		switch word := matcher(a); {
		case is(word, "delta|abs|rel|within|offset|indelta|inepsilon|atol|rtol|less*|below|isless*|<|<="):
			direction = 1
		case is(word, "places|greater*|above|isgreater*|>|>=") || word == "closeto" && was.file.holds(was.start+n, was.end, ","):
			direction = -1
		}
		if was.file.Language == source.Go && is(a, ">|>=|<|<=") { // the condition is that of failure
			direction = -direction
		}
	}
	return false
}
