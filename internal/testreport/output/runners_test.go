package output

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

var runners = strings.Fields("cargo go go-v jest maven mocha pytest pytest-v rspec rspec-doc vitest")

func captured(t *testing.T, name string) string {
	t.Helper()
	out, err := os.ReadFile("testdata/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

// wantExcerpt puts a long step before the output, so that none fits a screen whole.
func wantExcerpt(t *testing.T, out string, patterns ...string) {
	t.Helper()
	got := Excerpt("$ make", []byte(strings.Repeat("fetching a package\n", 40)+out))
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?i)" + strings.ReplaceAll(pattern, " ", "[ _]?")).MatchString(got) {
			t.Errorf("the excerpt lacks %q:\n%s", pattern, got)
		}
	}
	if passing := regexp.MustCompile(`(?i)returns.?an.?error|not.?fail.?on|reports.?failed|no.?panic|\(expected\)$|\x{fffd}`).FindString(got); passing != "" {
		t.Errorf("the excerpt has %q:\n%s", passing, got)
	}
	if strings.Count(got, "\n") >= ScreenLines || len(got) > detailSize {
		t.Errorf("the excerpt is more than a screen:\n%s", got)
	}
}

func TestExcerptsOfRealRunners(t *testing.T) {
	for _, runner := range runners {
		t.Run(runner, func(t *testing.T) {
			fail := captured(t, runner+".fail")
			for _, out := range []string{fail, strings.ReplaceAll(fail, "\n", "\r\n"), captured(t, runner+".again")} {
				wantExcerpt(t, out, "adds the totals", `(?s)\b41\b.{0,40}\b42\b|\b42\b.{0,40}\b41\b`, "keeps the address", "Oslo", "Bergen", "ships the parcel", "no carrier is set")
			}
			wantExcerpt(t, captured(t, runner+".broken"), `(?:cannot|undefined|no module).*\s*.*missing`, `order|lib\.rs`)
		})
	}
	wantExcerpt(t, captured(t, "go-parallel"), `AddsTheTotals.*\n.*got 41`, `Example.*\ngot:\nOslo`, `FAIL: shop/b\n.*no carrier`)
	wantExcerpt(t, captured(t, "mocha-many"), `cart with coupons takes off 1:\n.*AssertionError.*\n.*100\n.*99`, "takes off 6:", "and 6 more failures", "12 failing")
}

func TestFingerprintsOfRealRunners(t *testing.T) {
	for _, runner := range runners {
		of := func(run string) string { return Fingerprint("", nil, []byte(captured(t, runner+"."+run))) }
		for run, want := range map[string]bool{"again": true, "more": true, "other": false, "broken": false} {
			if same := of(run) == of("fail"); same != want {
				t.Errorf("%s: the run %q has the first one's fingerprint = %t", runner, run, same)
			}
		}
	}
}

func TestAReportThatExplainsNothingHidesNothing(t *testing.T) {
	for _, stray := range []string{"panic: recovered in a test\n    and logged\nFAIL\n", "lint.go:1:2: a warning\n", "--- FAIL: TestSuite (0.01s)\n"} {
		out := func(value string) []byte {
			return []byte(numbered(1) + stray + "the sum is " + value + "\n" + numbered(90))
		}
		if Fingerprint("", nil, out("1")) == Fingerprint("", nil, out("2")) || !strings.Contains(Excerpt("", out("1")), "the sum is 1") {
			t.Errorf("%q hides the failure:\n%s", stray, Excerpt("", out("1")))
		}
	}
}

// Some assertion libraries add a second stack trace below a rule.
func TestAnExcerptDoesNotEndInAStackTrace(t *testing.T) {
	out := captured(t, "mocha.fail") + "  ----\n      at Test.check (node_modules/a/test.js:1:2)\n"
	if got := Excerpt("", []byte(out)); strings.Contains(got, "node_modules") {
		t.Errorf("the excerpt is:\n%s", got)
	}
}
