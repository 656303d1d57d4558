package fuzz

import (
	"bytes"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/lanekeeper/lanekeeper/internal/git/forge/inert"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func FuzzInertText(f *testing.F) {
	seed(f, "Fixes #1 for @a @b @c [skip ci]\n/merge", "````\nSigned-off-by: x\r\n\x1b[2J\u202e|", "a\n\nLane: x")
	live := regexp.MustCompile(`(?im)(^|\s)@\w|#\d|\[skip ci\]|^/[a-z]`)
	f.Fuzz(func(t *testing.T, s string) {
		const limit, gap = 64, "\u200b"
		got := inert.Text(s)
		if found := live.FindString(got); found != "" && utf8.RuneCountInString(found) == len(found) {
			t.Errorf("%q still holds %q", got, found)
		}
		if !printable(got) || strings.ReplaceAll(got, gap, "") != strings.ReplaceAll(text.Printable(s), gap, "") {
			t.Errorf("%q does not look like %q", got, s)
		}
		if block := inert.Block(s, limit); strings.Count(block, "```") != 2 {
			t.Errorf("the text can end the block %q", block)
		}
		if line := text.Line(s, limit); len(line) > limit || !printable(line) || strings.Contains(line, "\n") {
			t.Errorf("%q is not one short line", line)
		}
		_, body, _ := strings.Cut(text.CommitMessage(s), "\n")
		for line := range strings.Lines(body) {
			if line != "\n" && !strings.HasPrefix(line, " ") {
				t.Errorf("%q could pass for a trailer", line)
			}
		}
	})
}

func FuzzScan(f *testing.F) {
	seed(f, "db.query(`SELECT * FROM t WHERE id = ${id}`)\n", `cur.execute(f"DELETE FROM t WHERE a = '{a}'" + b)`, "-----BEGIN PRIVATE KEY-----\nAAAA\n", "\xff\xfea\x00\x1b[1mb")
	const term = "Bluebird"
	scanner, err := scan.New(protocol.Scan{Terms: []string{term}})
	expect.NoError(f, err)
	f.Fuzz(func(t *testing.T, s string) {
		data := []byte(s + "\n" + term + "\n" + s)
		redacted, err := scanner.Redact(data)
		expect.NoError(t, err)
		if bytes.Contains(redacted, []byte("\n"+term+"\n")) || bytes.Count(redacted, []byte("\n")) != bytes.Count(data, []byte("\n")) {
			t.Errorf("%q keeps the term, or moves lines", redacted)
		}
		for _, name := range []string{"a.js", "a.py"} {
			if findings, err := scanner.Added(t.Context(), name, nil, data); err != nil || len(findings) == 0 {
				t.Errorf("the term is not found in %s: %v", name, err)
			}
		}
		if decoded := scan.Decode([]byte(s)); !utf8.ValidString(decoded) || strings.Contains(decoded, "\x00") {
			t.Errorf("%q is not text", decoded)
		}
	})
}
