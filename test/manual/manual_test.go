package manual_test

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/manual"
)

// sources calls f with each file that is not a page or test data.
func sources(t *testing.T, f func(name, text string)) {
	t.Helper()
	repository := os.DirFS(manual.Root)
	expect.NoError(t, fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (name == ".git" || name == "bin" || name == "dist" || name == "docs" || entry.Name() == "testdata" || entry.Name() == "node_modules"):
			return fs.SkipDir
		case !entry.Type().IsRegular():
			return nil
		}
		data, err := fs.ReadFile(repository, name)
		f(name, string(data))
		return err
	}))
}

// This finds a lost marker without the cluster that most of its users need.
func TestMarkersAndTestsMatch(t *testing.T) {
	use, used := regexp.MustCompile(`(?:manual\.Block|[dD]ocumented)\((?:[\w.]+, )?"([^"]+)"\)`), map[string]bool{}
	sources(t, func(_, text string) {
		for _, m := range use.FindAllStringSubmatch(text, -1) {
			used[m[1]] = true
		}
	})
	for name := range used {
		t.Run(name, func(t *testing.T) { manual.Block(t, name) })
	}
	for name, page := range manual.Pages(t) {
		for _, m := range regexp.MustCompile(`(?m)^<!-- test: (.*) -->$`).FindAllStringSubmatch(page, -1) {
			if !used[m[1]] {
				t.Errorf("%s: no test uses %s", name, m[1])
			}
		}
	}
}

func TestLinksResolve(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	code := regexp.MustCompile("`[^`\n]*`")
	pages := manual.Pages(t)
	for name, page := range pages {
		for _, m := range link.FindAllStringSubmatch(code.ReplaceAllString(page, "x"), -1) {
			target := name
			if m[1] != "" {
				target = path.Join(path.Dir(name), m[1])
			}
			if _, err := os.Stat(filepath.Join(manual.Root, target)); err != nil || m[2] != "" && !anchors(pages[target])[m[2]] {
				t.Errorf("%s: the link %s leads nowhere", name, m[0])
			}
		}
	}
}

// anchors are those that GitHub gives a page's headings.
func anchors(page string) map[string]bool {
	all, dropped := map[string]bool{}, regexp.MustCompile(`[^\pL\pN _-]`)
	for _, m := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(page, -1) {
		all[strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-")] = true
	}
	return all
}

func TestPagesThatTheSourceNamesExist(t *testing.T) {
	named, pages := regexp.MustCompile(`\bdocs/[\w/-]+\.md`), manual.Pages(t)
	sources(t, func(name, text string) {
		for _, page := range named.FindAllString(text, -1) {
			if pages[page] == "" && !strings.HasSuffix(name, "_test.go") && !strings.HasPrefix(name, "examples/") && !strings.HasPrefix(page, "docs/adlc/") {
				t.Errorf("%s names %s, which does not exist", name, page)
			}
		}
	})
}

func TestEachPageIsInTheIndex(t *testing.T) {
	pages := manual.Pages(t)
	for name := range pages {
		if page, ok := strings.CutPrefix(name, "docs/"); ok && page != "README.md" && !strings.Contains(pages["docs/README.md"], "]("+page+")") {
			t.Errorf("docs/README.md lacks %s", name)
		}
	}
}
