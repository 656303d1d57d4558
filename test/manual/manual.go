// Package manual gives tests the examples and tables of the manual, by the name in a marker above them:
//
//	<!-- test: install-with-helm -->
package manual

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

// Root is the repository's directory. A test that changes its working directory still finds it.
var Root = root()

func root() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "CONTRIBUTING.md")); err == nil {
			break
		}
	}
	return dir
}

// Pages returns the text of each page, by its path from Root.
func Pages(t testing.TB) map[string]string {
	t.Helper()
	repository, pages := os.DirFS(Root), map[string]string{}
	for _, top := range []string{"README.md", "CONTRIBUTING.md", "CHANGELOG.md", "docs"} {
		expect.NoError(t, fs.WalkDir(repository, top, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(name) != ".md" {
				return err
			}
			data, err := fs.ReadFile(repository, name)
			pages[name] = string(data)
			return err
		}))
	}
	return pages
}

// Block returns what follows a marker: the content of a fenced block, or else the text up to the next blank line.
func Block(t testing.TB, name string) string {
	t.Helper()
	marked := regexp.MustCompile("(?s)<!-- test: " + regexp.QuoteMeta(name) + " -->\n\\s*(?:```\\w*\n(.*?)```|(.*?\n)(?:\n|$))")
	var blocks []string
	for _, page := range Pages(t) {
		for _, m := range marked.FindAllStringSubmatch(page, -1) {
			blocks = append(blocks, m[1]+m[2])
		}
	}
	if len(blocks) != 1 || strings.TrimSpace(blocks[0]) == "" {
		t.Fatalf("the manual has %d blocks marked %q, want one that is not empty", len(blocks), name)
	}
	return blocks[0]
}
