package scan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// MaxFindings is where the scan of one text stops.
const MaxFindings = 1000

// Finding says where something is, and never what.
type Finding struct {
	Rule string `json:"rule"`
	// File is redacted. It is empty for a text that is not in the repository.
	File string `json:"file,omitempty"`
	// Line counts from 1. It is 0 for the file's name.
	Line int `json:"line"`
	// Fingerprint stands for the rule, the file and the match, on whichever line.
	Fingerprint string `json:"fingerprint"`
}

func (f Finding) String() string {
	file := text.Line(f.File, 200)
	if f.Line == 0 {
		return fmt.Sprintf("%s: %s in the file's name (fingerprint %s)", file, f.Rule, f.Fingerprint)
	}
	return fmt.Sprintf("%s:%d: %s (fingerprint %s)", file, f.Line, f.Rule, f.Fingerprint)
}

// newFinding leaves white space out of the fingerprint, so that it outlasts reformatting.
func newFinding(rule, path string, line int, matched string) Finding {
	matched = strings.Join(strings.Fields(matched), "")
	return Finding{Rule: rule, File: path, Line: line, Fingerprint: digest.Hex(16, "lanekeeper.dev/finding/v1", rule, path, matched)}
}

// allowance has its paths compiled.
type allowance struct {
	protocol.ScanAllowance
	paths *glob.Set
}

// covers is false of every finding if the allowance names nothing.
func (a allowance) covers(f Finding) bool {
	return len(a.Rule)+len(a.Fingerprint)+len(a.Paths) > 0 &&
		(a.Rule == "" || a.Rule == f.Rule) &&
		(a.Fingerprint == "" || a.Fingerprint == f.Fingerprint) &&
		(len(a.Paths) == 0 || f.File != "" && a.paths.Has(f.File))
}

// allowed needs a finding whose file is not yet redacted.
func (s *Scanner) allowed(f Finding) bool {
	return slices.ContainsFunc(s.allowances, func(a allowance) bool { return a.covers(f) })
}

// collector turns the matches in one text, given in order, into findings.
type collector struct {
	scanner    *Scanner
	path, text string
	findings   []Finding
	seen       map[Finding]bool
	// newlines is how many come before position.
	position, newlines int
}

func (s *Scanner) collect(path, text string) *collector {
	return &collector{scanner: s, path: path, text: text, seen: map[Finding]bool{}}
}

// add records a match on the line of a position in it, unless it is allowed.
func (c *collector) add(m match, at int) (allowed bool) {
	c.newlines += strings.Count(c.text[c.position:m.start], "\n")
	c.position = m.start
	f := newFinding(m.rule, c.path, 1+c.newlines+strings.Count(c.text[m.start:at], "\n"), c.text[m.start:m.end])
	if c.scanner.allowed(f) {
		return true
	}
	if !c.seen[f] && !c.full() {
		c.seen[f], c.findings = true, append(c.findings, f)
	}
	return false
}

func (c *collector) full() bool { return len(c.findings) >= MaxFindings }
