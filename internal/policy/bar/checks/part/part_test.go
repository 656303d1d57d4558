package part

import (
	"strings"
	"testing"
)

func TestEntries(t *testing.T) {
	for _, c := range []struct{ entry, files, advice string }{
		{"package.json#scripts.test:unit", "package.json", ""},
		{"**/*.{a,b}.YAML#jobs.*.run", "**/*.{a,b}.YAML", ""},
		{"C#/a.json#dependencies.@a/b", "C#/a.json", ""},
		{"src/C#/**", "src/C#/**", ""},
		{"#notes#", "#notes#", ""},
		{"{a.json#1,b}", "{a.json#1,b}", ""},
		{"package.json#", "package.json", "names no part"},
		{"package.json# scripts", "package.json", "a space"},
		{"package.json#/scripts/test", "package.json", "dots"},
		{"package.json#scripts['test']", "package.json", "dots"},
		{"package.json#scripts..test", "package.json", "dots"},
		{"package.json#scripts.test*", "package.json", "whole key"},
		{"[.json#a", "[.json", "bracket"},
	} {
		files, _, _ := Split(c.entry)
		if err := Validate(c.entry); files != c.files || (err == nil) != (c.advice == "") || err != nil && !strings.Contains(err.Error(), c.advice) {
			t.Errorf("%s: got %s, %v", c.entry, files, err)
		}
	}
}
