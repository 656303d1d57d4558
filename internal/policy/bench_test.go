package policy

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/test/testenv"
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

// BenchmarkJudge1000Rules judges a large change, and a tenth of it. Both sides of the
// lockfile must be read, since the new one gains a forbidden package.
func BenchmarkJudge1000Rules(b *testing.B) {
	p := compile(b, manyRules(1000))
	for _, format := range []struct{ name, path, head, entry, tail string }{
		{
			"npm", "src/package-lock.json", `{"packages": {`,
			`"node_modules/NAME": {"version": "1.0.0", "resolved": "https://example.com/NAME/-/NAME-1.0.0.tgz", "integrity": "HASH", "dependencies": {"p0": "^1"}},` + "\n", `"": {}}}`,
		},
		{"pnpm", "src/pnpm-lock.yaml", "lockfileVersion: '9.0'\npackages:\n", "  NAME@1.0.0:\n    resolution: {integrity: sha512-HASH}\n    engines: {node: '>=18'}\n\n", ""},
	} {
		entry := strings.ReplaceAll(format.entry, "HASH", strings.Repeat("0123456789abcdef", 5))
		for _, megabytes := range []int{1, 10} {
			files := megabytes * 1000
			b.Run(fmt.Sprintf("%s/%dfiles+%dMB", format.name, files, megabytes), func(b *testing.B) {
				lockfile := bytes.NewBufferString(format.head)
				for i := 0; lockfile.Len() < megabytes*1e6; i++ {
					lockfile.WriteString(strings.ReplaceAll(entry, "NAME", fmt.Sprint("p", i)))
				}
				sides := map[string][]byte{
					"old": []byte(lockfile.String() + format.tail),
					"new": []byte(lockfile.String() + strings.ReplaceAll(entry, "NAME", "package-0") + format.tail),
				}
				changes := []git.Change{{Path: format.path, Old: file("old"), New: file("new")}}
				for i := range files {
					changes = append(changes, git.Change{Path: fmt.Sprintf("src/frozen%d/lib/file%d.js", i%100, i), New: file("1")})
				}
				var times testenv.Times
				for b.Loop() {
					started := time.Now()
					verdict, err := p.Judge(changes, []string{"src"}, func(id string) ([]byte, error) { return sides[id], nil })
					if times.Since(started); err != nil || len(verdict.Violations) != files/4+1 {
						b.Fatal(len(verdict.Violations), err)
					}
				}
				times.Report(b, "")
			})
		}
	}
}
