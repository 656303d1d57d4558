package dependencies

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode"
)

// collector gathers one file's package names. It keeps the first error, so
// that a format's reader can describe the format without a check at each step.
type collector struct {
	Contents
	path, source string
	// folders holds the parts of the strings that may be paths.
	folders   map[string]bool
	ecosystem Ecosystem
	names     map[string]struct{}
	err       error
}

func newCollector(path string, e Ecosystem) *collector {
	return &collector{
		Contents: Contents{Defines: map[string][]string{}, Reads: map[string]bool{}},
		path:     path, ecosystem: e, names: map[string]struct{}{}, folders: map[string]bool{},
	}
}

// add records a package. An empty name is ignored.
func (c *collector) add(name string) {
	if len(name) > maxName {
		c.failf(0, "the package name %s is longer than %d bytes", quote(name), maxName)
		return
	}
	if key := RuleKey(c.ecosystem, name); key != "" {
		// The clone keeps a result from holding the whole file in memory.
		c.names[strings.Clone(key)] = struct{}{}
	}
}

// failf records why the file cannot be read. Line 0 means that it is not known.
func (c *collector) failf(line int, format string, args ...any) {
	if c.err == nil {
		c.err = errors.New(describe(line, format, args...))
	}
}

// doubtf records a part of the file whose packages cannot be told. See Doubt for key and text.
func (c *collector) doubtf(line int, key, text, format string, args ...any) {
	if len(c.Doubts) == maxDoubts {
		c.failf(0, "%v", errTooDoubtful)
		return
	}
	c.Doubts = append(c.Doubts, Doubt{Why: describe(line, format, args...), Key: key + "\n", Text: text})
}

// malformedf is failf for a line that leaves the others readable.
func (c *collector) malformedf(line int, text, format string, args ...any) {
	if c.doubtf(line, withoutVersions(text), text, format, args...); c.Err == nil {
		c.Err = errors.New(c.Doubts[len(c.Doubts)-1].Why)
	}
}

func describe(line int, format string, args ...any) string {
	message := fmt.Sprintf(format, args...)
	if line > 0 {
		message = fmt.Sprintf("line %d: %s", line, message)
	}
	// Decoders repeat parts of the file in their messages.
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, clip(message, 400))
}

// lines yields each line with its number, and stops after an error.
func (c *collector) lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.SplitSeq(text, "\n") {
			number++
			if c.err != nil || !yield(number, line) {
				return
			}
		}
	}
}

func quote(text string) string {
	return fmt.Sprintf("%q", clip(text, 80))
}

func clip(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size], "") + "..."
}
