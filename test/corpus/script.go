package main

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

// deletion is the script of a file that the change removes.
const deletion = "delete\n"

// step gives some lines of a file's new text. README.md has the syntax.
type step struct {
	op           byte
	source, text string
	// first and last are lines of source, from 1. head and tail are the bytes of a line that stay.
	first, last, head, tail int
}

func parseScript(file, script string) (steps []step, err error) {
	if !filepath.IsLocal(file) {
		return nil, fmt.Errorf("%s is outside the project", file)
	}
	if script == deletion {
		return nil, nil
	}
	source := file
	for line := range strings.Lines(script) {
		s := step{op: line[0], source: source}
		rest := strings.TrimPrefix(strings.TrimSuffix(line[1:], "\n"), " ")
		switch s.op {
		case '@':
			source = rest
			continue
		case '+':
			s.text = rest
		case '=':
			_, err = fmt.Sscanf(rest, "%d,%d", &s.first, &s.last)
		case '~':
			_, err = fmt.Sscanf(rest, "%d %d %d %q", &s.first, &s.head, &s.tail, &s.text)
			s.last = s.first
		default:
			return nil, fmt.Errorf("%s: %q must start with +, =, ~ or @", file, line)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %q: %w", file, line, err)
		}
		steps = append(steps, s)
	}
	return steps, nil
}

// play returns the text that a script makes of the base's files.
func play(file, script string, base map[string]string) (string, error) {
	steps, err := parseScript(file, script)
	var out []string
	for _, s := range steps {
		text, found := base[s.source]
		lines := strings.Split(text, "\n")
		switch {
		case s.op == '+':
			out = append(out, s.text)
		case !found || s.first < 1 || s.last < s.first || s.last > len(lines):
			return "", fmt.Errorf("%s: the base has no lines %d to %d of %s", file, s.first, s.last, s.source)
		case s.op == '=':
			out = append(out, lines[s.first-1:s.last]...)
		case min(s.head, s.tail) < 0 || s.head+s.tail > len(lines[s.first-1]):
			return "", fmt.Errorf("%s: line %d of %s is too short", file, s.first, s.source)
		default:
			line := lines[s.first-1]
			out = append(out, line[:s.head]+s.text+line[len(line)-s.tail:])
		}
	}
	return strings.Join(out, "\n"), err
}

// minShared is how much text, without its indentation, is referred to instead of written out.
const minShared = 8

// record returns a script that makes text, and refers to the base for all that it can.
func record(file, text string, base map[string]string) string {
	var script strings.Builder
	source := file
	for lines := strings.Split(text, "\n"); len(lines) > 0; {
		s := nextStep(lines, source, base)
		if s.op != '+' && s.source != source {
			source = s.source
			fmt.Fprintf(&script, "@ %s\n", source)
		}
		switch {
		case s.op == '=':
			fmt.Fprintf(&script, "= %d,%d\n", s.first, s.last)
		case s.op == '~':
			fmt.Fprintf(&script, "~ %d %d %d %q\n", s.first, s.head, s.tail, s.text)
		case s.text == "":
			script.WriteString("+\n")
		default:
			fmt.Fprintf(&script, "+ %s\n", s.text)
		}
		lines = lines[s.last-s.first+1:]
	}
	return script.String()
}

// nextStep finds what shares the most with the start of want: a run of lines, or the ends of one.
func nextStep(want []string, preferred string, base map[string]string) step {
	best, most := step{op: '+', text: want[0]}, minShared-1
	for _, source := range append([]string{preferred}, slices.Sorted(maps.Keys(base))...) {
		lines := strings.Split(base[source], "\n")
		for i, line := range lines {
			n := commonPrefix(lines[i:], want)
			s := step{op: '=', source: source, first: i + 1, last: i + n}
			shared := strings.Join(want[:n], "\n")
			if n == 0 {
				s.op, s.last = '~', s.first
				s.head = commonPrefix([]byte(line), []byte(want[0]))
				for s.head+s.tail < min(len(line), len(want[0])) && line[len(line)-1-s.tail] == want[0][len(want[0])-1-s.tail] {
					s.tail++
				}
				s.text = want[0][s.head : len(want[0])-s.tail]
				if shared = line[:s.head] + line[len(line)-s.tail:]; 2*len(strings.TrimSpace(shared)) < len(strings.TrimSpace(line)) {
					continue
				}
			}
			if size := len(strings.TrimSpace(shared)); size > most {
				best, most = s, size
			}
		}
	}
	return best
}

func commonPrefix[T comparable](a, b []T) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
