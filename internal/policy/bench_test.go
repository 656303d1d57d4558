package policy

import (
	"fmt"
	"strings"
	"testing"
)

// manyRules mixes anchored, floating and wildcard rules, each with a path and a package.
func manyRules(n int) Rules {
	paths := []string{"src/frozen%d/**", "**/secret%d/**", "services/s%d/*.{yaml,json}", "**/*.key%d"}
	packages := []string{"package-%d", "npm:lib%d", "org.example:artifact%d", "@scope%d/*"}
	var rules Rules
	for i := range n {
		rules.Forbid = append(rules.Forbid, Forbid{
			Name:         fmt.Sprint("rule", i),
			Paths:        []string{fmt.Sprintf(paths[i%len(paths)], i)},
			Dependencies: []string{fmt.Sprintf(packages[i%len(packages)], i)},
		})
	}
	return rules
}

func BenchmarkCompileAndAdmit1000Rules(b *testing.B) {
	rules := manyRules(1000)
	request := Request{
		Brief:        strings.Repeat("Edit src/auth/login.js and run npm install dayjs, then handle the request. ", 20),
		Scope:        []string{"src/auth/**", "test/**", "**/*.md"},
		Dependencies: []string{"dayjs@1"},
	}
	for b.Loop() {
		if denied, _ := compile(b, rules).Admit(request); denied != nil {
			b.Fatal(denied)
		}
	}
}

func BenchmarkJudge1000Rules(b *testing.B) {
	p := compile(b, manyRules(1000))
	for _, files := range []int{1000, 10000} {
		var changes []Change
		for i := range files {
			changes = append(changes, Change{Path: fmt.Sprintf("src/frozen%d/lib/file%d.js", i%100, i), New: file("1")})
		}
		b.Run(fmt.Sprint(files, "files"), func(b *testing.B) {
			for b.Loop() {
				if verdict, err := p.Judge(changes, []string{"src"}, readID); err != nil || len(verdict.Violations) != files/4 {
					b.Fatal(len(verdict.Violations), err)
				}
			}
		})
	}
}
