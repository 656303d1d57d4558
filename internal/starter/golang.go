package starter

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// oldestGo is the first for which go.mod's version is a minimum that dependencies must keep to.
const oldestGo = 21

var goVersion = regexp.MustCompile(`(?m)^\s*(?:go\s+|toolchain\s+go)1\.(\d+)`)

func golang(p *project, coverage bool) toolchain {
	minor := oldestGo
	for _, m := range goVersion.FindAllStringSubmatch(p.text("go.mod")+"\n"+p.text("go.work"), -1) {
		n, err := strconv.Atoi(m[1])
		p.fail("go.mod", err)
		minor = max(minor, n)
	}
	// A go.mod takes its directory out of ./..., and the root's can ignore any.
	modules := globs("**/go.mod", "go.work")
	test := v1alpha1.Check{Name: "test", Command: words("go test ./..."), DefinedBy: modules}
	if coverage {
		test.Command, test.Reports.Coverage = words("go test -coverprofile=coverage.out ./..."), "coverage.out"
	}
	t := toolchain{name: "Go", image: fmt.Sprintf("golang:1.%d", minor), checks: []v1alpha1.Check{
		{Name: "format", Inputs: globs("**/*.go"), Command: shell(
			`files=$(find . \( -name vendor -o -name testdata -o -name '.?*' \) -prune -o -name '*.go' -type f -exec gofmt -l {} +)`,
			`[ -z "$files" ] || { echo "Run gofmt -w on:" "$files"; exit 1; }`)},
		{Name: "vet", Command: words("go vet ./..."), DefinedBy: modules},
		test,
	}}
	if !p.has("vendor/modules.txt") {
		t.setup, t.registries = words("go mod download"), []string{"proxy.golang.org", "sum.golang.org"}
	}
	if p.matches("*/**/go.mod") {
		t.notes = append(t.notes, "vet and test cover the module at the root, and none of those below it.")
	}
	return t
}
