package fuzz

import (
	"bytes"
	"encoding/xml"
	"slices"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/testreport/coverage"
	"github.com/lanekeeper/lanekeeper/internal/testreport/junit"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func FuzzCoverage(f *testing.F) {
	seed(f, "SF:a.js\nDA:1,1\nDA:2,0\nend_of_record\n", "mode: set\na.go:1.1,2.2 3 1\na.go:3.1,4.2 1 0\n",
		`<coverage><packages><package><classes><class filename="a"><lines><line number="1" hits="1e+21"/></lines></class></classes></package></packages></coverage>`,
		`<report name="a"><counter type="LINE" missed="1" covered="2"/></report>`)
	f.Fuzz(func(t *testing.T, report string) {
		got, err := coverage.Parse([]byte(report))
		if err == nil && (got.Covered < 0 || got.Covered > got.Total || got.Total <= 0) {
			t.Errorf("%+v is no share", got)
		}
		if wide := asUTF16(report); wide != nil {
			if again, _ := coverage.Parse(wide); again != got {
				t.Errorf("got %+v, and %+v in UTF-16", got, again)
			}
		}
	})
}

func FuzzJUnit(f *testing.F) {
	seed(f, `<testsuites><testsuite name="s"><testcase classname="c" name="n"><failure message="Failed">why</failure></testcase></testsuite></testsuites>`,
		`<?xml version="1.0" encoding="latin1"?><testsuite><testcase><error/><skipped/></testcase></testsuite>`, "\x1b[31mred")
	f.Fuzz(func(t *testing.T, s string) {
		failures, _ := junit.Failures([]byte(s))
		if slices.ContainsFunc(failures, func(f junit.Failure) bool { return f.Name == "" }) {
			t.Errorf("a failure has no name: %q", failures)
		}
		// Whatever a test prints, it neither hides its own failure nor adds one.
		var escaped bytes.Buffer
		expect.NoError(t, xml.EscapeText(&escaped, []byte(s)))
		failures, err := junit.Failures([]byte(`<testsuite><testcase name="n"><failure>` + escaped.String() + `</failure></testcase></testsuite>`))
		if err != nil || len(failures) != 1 {
			t.Errorf("got %q, %v; want one failure", failures, err)
		}
	})
}
