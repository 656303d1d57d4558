package glob

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
)

const (
	maxLength       = 512
	maxAlternatives = 256
	anyDepth        = "**"
)

var (
	errSyntax = errors.New(`has a bracket or brace without its partner; write \[ or \{ for the character itself`)
	errBraces = fmt.Errorf("its braces stand for more than %d patterns; use a wildcard or split it", maxAlternatives)
)

// mistakes are habits from other pattern languages. The hint is a cheap test
// that spares most patterns the regular expression.
var mistakes = []struct {
	hint    string
	shape   *regexp.Regexp
	message string
}{
	{`\`, regexp.MustCompile(`\\([^\[\]{}]|$)`), "has a backslash; separate directories with /"},
	{"!", regexp.MustCompile(`^!`), "starts with !, but a pattern cannot be negated; list the paths that you mean"},
	{"^$", regexp.MustCompile(`^\^|\*\$$`), "looks like a regular expression; write a glob such as src/**/*.js"},
	{"(", regexp.MustCompile(`\(.*\|.*\)|!\(.*\)`), "has an extended glob, which is not supported; write alternatives as {a,b}"},
	{":", regexp.MustCompile(`\[:[a-z]+:\]`), "has a named character class, which is not supported; write a range such as [a-z]"},
	{":~", regexp.MustCompile(`^(~|[A-Za-z]:)/|://`), "is not in the repository; write a path from its root"},
	{",", regexp.MustCompile(`, | ,`), "has a blank beside a comma; make each pattern its own list item, and write {a,b} without blanks"},
}

// parse returns the segments of each alternative that a pattern's braces stand for.
func parse(pattern string) ([][]string, error) {
	if err := checkText(pattern); err != nil {
		return nil, err
	}
	expanded, err := expand(pattern, nil)
	if err != nil {
		return nil, err
	}
	alternatives := make([][]string, len(expanded))
	for i, alternative := range expanded {
		if alternatives[i], err = split(alternative); err != nil {
			return nil, err
		}
	}
	return alternatives, nil
}

func checkText(pattern string) error {
	switch {
	case len(pattern) > maxLength && utf8.RuneCountInString(pattern) > maxLength:
		return fmt.Errorf("is longer than %d characters; split it", maxLength)
	case !utf8.ValidString(pattern) || strings.ContainsFunc(pattern, invisible):
		return errors.New("has a control or invisible character; remove it, or write ? in its place")
	}
	for _, m := range mistakes {
		if strings.ContainsAny(pattern, m.hint) && m.shape.MatchString(pattern) {
			return errors.New(m.message)
		}
	}
	if !doublestar.ValidatePattern(pattern) {
		return errSyntax
	}
	return nil
}

func invisible(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r)
}

// expand appends the alternatives of a well-formed pattern to done.
func expand(pattern string, done []string) ([]string, error) {
	marks := firstGroup(pattern)
	switch {
	case len(done) == maxAlternatives:
		return nil, errBraces
	case marks == nil:
		return append(done, pattern), nil
	case len(marks) == 2:
		return nil, errors.New(`has braces without a comma; write {a,b} for alternatives, or \{ and \} for the characters`)
	}
	before, after := pattern[:marks[0]], pattern[marks[len(marks)-1]+1:]
	for i := range len(marks) - 1 {
		var err error
		if done, err = expand(before+pattern[marks[i]+1:marks[i+1]]+after, done); err != nil {
			return nil, err
		}
	}
	return done, nil
}

// firstGroup returns the offsets of the first {, of its commas and of its }.
func firstGroup(pattern string) []int {
	var marks []int
	depth := 0
	for i := 0; i < len(pattern); i += tokenLength(pattern[i:]) {
		c := pattern[i]
		if c == '{' {
			depth++
		}
		if depth == 1 && (c == '{' || c == ',' || c == '}') {
			marks = append(marks, i)
		}
		if c == '}' {
			if depth--; depth == 0 {
				return marks
			}
		}
	}
	return nil
}

// tokenLength measures the escape, character class or byte at the start of s.
func tokenLength(s string) int {
	if s[0] == '\\' {
		return min(2, len(s))
	}
	if s[0] != '[' {
		return 1
	}
	first := 1
	if strings.HasPrefix(s, "[!") || strings.HasPrefix(s, "[^") {
		first++
	}
	for i := first; i < len(s); i++ {
		if s[i] == '\\' {
			i++
		} else if s[i] == ']' && i > first {
			return i + 1
		}
	}
	return len(s)
}

// split cuts a pattern without braces into segments. A trailing / becomes /**.
func split(pattern string) ([]string, error) {
	switch pattern {
	case "":
		return nil, errors.New("is empty, or has an empty alternative; write ** for everything")
	case ".", "./", "/":
		return []string{anyDepth}, nil
	}
	pattern, ok := strings.CutPrefix(pattern, "./")
	if !ok {
		pattern = strings.TrimPrefix(pattern, "/")
	}
	if strings.HasSuffix(pattern, "/") {
		pattern += anyDepth
	}
	segments := strings.Split(pattern, "/")
	for _, s := range segments {
		switch {
		case s == "":
			return nil, errors.New("has // in it; write one /")
		case s == "." || s == "..":
			return nil, fmt.Errorf("has a %q segment; write the path straight from the repository's root", s)
		case s == "...":
			return nil, errors.New(`has a "..." segment; write ** for any number of directories`)
		case s != strings.TrimSpace(s):
			return nil, errors.New("has a blank at the start or end of a name; remove it")
		case s != anyDepth && strings.Contains(s, anyDepth):
			return nil, errors.New("has ** inside a name, where it would not cross directories; write it between slashes, as in **/*.js")
		case !doublestar.ValidatePattern(s):
			return nil, errors.New("has a / inside brackets, which match one character of a name; remove it")
		}
	}
	return segments, nil
}
