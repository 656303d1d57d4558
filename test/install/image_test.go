package install

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

// No test has Docker, so this is all that tells of a new directory that the image's build cannot see.
func TestDockerIsGivenEverySource(t *testing.T) {
	sh := newShell(t)
	read := func(name string) string {
		text, err := os.ReadFile(filepath.Join(root, name))
		expect.NoError(t, err)
		return string(text)
	}
	programs := regexp.MustCompile(`\./cmd/\S+`).FindAllString(read("Dockerfile"), -1)
	if len(programs) == 0 {
		t.Fatal("the Dockerfile builds no program")
	}
	rules := strings.Fields(read(".dockerignore"))
	const sources = `go list -deps -f '{{if and .Module .Module.Main}}{{slice .ImportPath (len .Module.Path)}}{{end}}' `
	for dir := range strings.FieldsSeq(sh.run(sources + strings.Join(programs, " "))) {
		if top := strings.Split(dir, "/")[1]; !slices.Contains(rules, "!"+top) {
			t.Errorf("the image needs .%s: add !%s to .dockerignore", dir, top)
		}
	}
}
