package answer

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestParseVerdict(t *testing.T) {
	const answer = `{"score": 80, "summary": "Fine.", "findings": [
		{"severity": "low", "text": "Terse.", "line": null},
		{"file": "a.go", "text": "Untested."},
		{"file": "a.go", "line": 3, "severity": "High", "text": "Leaks\na file."}]}`
	want := []string{"[high] a.go:3: Leaks a file.", "a.go: Untested.", "[low] Terse."}
	for name, text := range map[string]string{
		"bare":                 answer,
		"with a BOM and CRLF":  "\ufeff" + strings.ReplaceAll("```JSON\n"+answer+"\n```\n", "\n", "\r\n"),
		"fenced among prose":   "I read it.\n```\n" + answer + "\n```\nThat is all.",
		"the last of two":      "```json\n{\"score\": 100}\n```\n```json\n" + answer + "\n```",
		"before a code sample": "```json\n" + answer + "\n```\n```go\nf.Close()\n```",
	} {
		v, err := ParseOpinion(text)
		var got []string
		for _, f := range v.Findings {
			got = append(got, f.String())
		}
		if diff := cmp.Diff(want, got); err != nil || v.Score != 80 || diff != "" {
			t.Errorf("%s: score %d, error %v, findings (-want +got):\n%s", name, v.Score, err, diff)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for answer, want := range map[string]string{
		" \n":                              "empty",
		"LGTM, 100":                        "not one JSON object",
		`{"score": 10} {"score": 100}`:     "not one JSON object",
		`{"score": 90, "findings": [`:      "not one JSON object",
		`[90]`:                             "it cannot be a JSON array",
		`null`:                             "no score",
		`{"findings": []}`:                 "no score",
		`{"score": "90"}`:                  "score cannot be a JSON string",
		`{"score": 0.9}`:                   "score cannot be a JSON number 0.9",
		`{"score": 101}`:                   "not from 0 to 100",
		`{"score": -1}`:                    "not from 0 to 100",
		`{"score": 90, "findings": [{}]}`:  "finding 1 has no text",
		`{"score": 90, "findings": ["a"]}`: "cannot be a JSON string",
	} {
		if _, err := ParseOpinion(answer); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", answer, err, want)
		}
	}
}
