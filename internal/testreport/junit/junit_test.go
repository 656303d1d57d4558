package junit

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFailures(t *testing.T) {
	for _, tt := range []struct {
		name, report string
		want         []Failure
		err          string
	}{
		{name: "Node", report: `<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="adds" classname="test"><failure message="2 !== 3">stack</failure></testcase>
	<testcase name="fine" classname="test"/>
	<testsuite name="cart">
		<testcase name="totals" classname="test"><failure message="no"/></testcase>
		<testcase name="later" classname="test"><skipped type="todo"/></testcase>
	</testsuite>
</testsuites>`, want: []Failure{{"adds", "2 !== 3"}, {"cart: totals", "no"}}},
		{name: "Surefire", report: `<?xml version="1.0" encoding="ISO-8859-1"?>
<testsuite name="all"><testcase name="pays" classname="shop.CartTest"><error type="NullPointerException"/></testcase></testsuite>`,
			want: []Failure{{"shop.CartTest: pays", "NullPointerException"}}},
		{name: "Go", report: `<testsuites><testsuite name="x"><testcase name="TestA" classname="x"><failure message="Failed"><![CDATA[ got <2> ]]></failure></testcase></testsuite></testsuites>`,
			want: []Failure{{"x: TestA", "got <2>"}}},
		{name: "Jest, in colour", report: "<testsuite><testcase classname='cart adds' name='cart adds'><failure>\x1b[31mred&#27;[0m</failure></testcase></testsuite>",
			want: []Failure{{"cart adds", "red"}}},
		{name: "all pass", report: `<testsuite><testcase name="a"/></testsuite>`},
		{name: "empty", err: "it has no testsuite"},
		{name: "cut short", report: "<testsuite>\n<testcase", err: "line 2 is not valid in XML"},
		{name: "too deep", report: strings.Repeat("<testsuite>", 65), err: "it is past the limit of 1000000 elements, 64 levels, or 320 MiB of size times depth"},
	} {
		for _, report := range []string{tt.report, "\ufeff" + strings.ReplaceAll(tt.report, "\n", "\r\n")} {
			got, err := Failures([]byte(report))
			refusal := ""
			if err != nil {
				refusal = err.Error()
			}
			if diff := cmp.Diff(tt.want, got) + cmp.Diff(tt.err, refusal); diff != "" {
				t.Errorf("%s (-want +got):\n%s", tt.name, diff)
			}
		}
	}
}
