package scaffold

import (
	"bytes"
	"fmt"
	"go/format"
	"regexp"
	"strconv"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
)

// oldestGo is the first for which go.mod's version is a minimum that dependencies must keep to.
const oldestGo = 21

var goVersion = regexp.MustCompile(`(?m)^\s*(?:go\s+|toolchain\s+go)1\.(\d+)`)

// goHosts has the storage host to which the proxy redirects a request for a large module.
var goHosts = []string{"proxy.golang.org", "sum.golang.org", "storage.googleapis.com"}

func golang(p *project, coverage bool) toolchain {
	minor := oldestGo
	for _, m := range goVersion.FindAllStringSubmatch(p.text("go.mod")+"\n"+p.text("go.work"), -1) {
		n, err := strconv.Atoi(m[1])
		p.fail("go.mod", err)
		minor = max(minor, n)
	}
	t := toolchain{name: "Go", image: fmt.Sprintf("golang:1.%d", minor)}
	if !p.has("vendor/modules.txt") {
		t.setup, t.registries = words("go mod download"), goHosts
		t.notes = append(t.notes, "Go's proxy serves large modules from storage.googleapis.com, where anyone can have a bucket. With a proxy of your own, set GOPROXY in env and close that host.")
	}
	if !p.matches("**/*.go") {
		return t
	}

	if file := unformatted(p); file != "" {
		t.omit("gofmt", fmt.Sprintf("%q does not pass it", file))
	} else {
		t.checks = append(t.checks, v1alpha1.Check{Name: "format", Inputs: globs("**/*.go"), Command: shell(
			`files=$(find . \( -name vendor -o -name testdata -o -name node_modules -o -name '.?*' \) -prune -o -name '*.go' -type f -exec gofmt -l {} +)`,
			`[ -z "$files" ] || { echo "Run gofmt -w on:" "$files"; exit 1; }`)})
	}
	// golangci-lint is no evidence: it lets a project silence vet's findings.
	if uses := runs(p.gates(), "go vet"); len(uses) > 0 {
		t.checks = append(t.checks, v1alpha1.Check{Name: "vet", Command: append(words("go vet"), uses[0]...)})
	} else {
		t.omit("go vet", notInCI)
	}
	test := v1alpha1.Check{Name: "test", Command: words("go test ./...")}
	if coverage {
		test.Command, test.Reports.Coverage = words("go test -coverprofile=coverage.out ./..."), "coverage.out"
	}
	t.checks = append(t.checks, test)
	if p.matches("*/**/go.mod") {
		t.notes = append(t.notes, "The tests cover the module at the root, and none of those below it.")
	}
	return t
}

// unformatted returns the first file that the check format would name.
func unformatted(p *project) string {
	pruned := glob.Granting("**/{vendor,testdata,node_modules}", "**/.*")
	for _, file := range p.matching("**/*.go") {
		if len(pruned.Match(file)) > 0 {
			continue
		}
		source, err := p.Read(file)
		if err != nil {
			continue // a submodule
		}
		if formatted, err := format.Source(source); err != nil || !bytes.Equal(formatted, source) {
			return file
		}
	}
	return ""
}
