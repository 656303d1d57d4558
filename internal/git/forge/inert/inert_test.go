package inert

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestText(t *testing.T) {
	// Each ^ marks a gap.
	for _, want := range []string{
		"@^alice, (@^acme/team) and _@^bob_ @^_@^x",
		"Fixes #^12, acme/shop#^3, !^4 and GH-^5",
		"see https://git.example.com/acme/shop/-/issues/^7 and /acme/shop/pull/^8",
		"Clo^ses SHOP-12, imple^ments issue SHOP-13",
		"Done.\r\n/^merge\n  /^approve now",
		"&^commat;alice &^#^64;bob",
		"[^skip ci][^CI SKIP] [^ci_skip] [^skip-ci] [^no ci] [[^skip actions]] [^actions skip]",
		"SHOP-12: mail alice@example.com about C#, a/b and # 1! Fix the redirect.",
		"[ci] Do not skip tests [docs]",
	} {
		got := strings.ReplaceAll(Text(strings.ReplaceAll(want, "^", "")), gap, "^")
		if want = strings.ReplaceAll(want, "\r", ""); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNothingStaysActive(t *testing.T) {
	active := regexp.MustCompile(`(?m)(^|[^A-Za-z0-9])@\w|[#!]\d|^/[a-z]|issues/\d|Fixes +AB-\d|\[(skip ci|ci skip)\]`)
	pieces := []string{"@", "a", "_", "#", "!", "1", "/", "\n", "\r", " ", "`", "```", "|", "/issues/", "Fixes ", "AB-1", "close", "[", "]", "skip ci", "ci skip"}
	rapid.Check(t, func(t *rapid.T) {
		s := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		limit := rapid.IntRange(4, 80).Draw(t, "limit")
		span, block := Span(s, limit), Block(s, limit)
		for _, got := range []string{Text(s), span, block} {
			if active.MatchString(got) {
				t.Fatalf("%q is still active", got)
			}
		}
		if len(span) > limit+2 || strings.ContainsAny(span, "|\n") || span != "" && strings.Count(span, "`") != 2 {
			t.Fatalf("%q leaves its span", span)
		}
		if len(block) > limit+len(Block("", limit)) || strings.Count(block, "```") != 2 {
			t.Fatalf("%q leaves its block", block)
		}
	})
}
