package integration

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func pages(t *testing.T) map[string]string {
	t.Helper()
	paths, err := filepath.Glob("../../docs/*.md")
	must(t, err)
	pages := map[string]string{}
	for _, path := range append(paths, "../../README.md") {
		data, err := os.ReadFile(path)
		must(t, err)
		pages[path] = string(data)
	}
	return pages
}

// Each manifest is tried in a workspace that holds the sample contract, shop.
func TestDocumentedManifestsAreAdmitted(t *testing.T) {
	w := newWorkspace(t)
	manifest := regexp.MustCompile("(?s)```yaml\n(apiVersion: lanekeeper.dev/.*?)```")
	found := 0
	for path, page := range pages(t) {
		for _, m := range manifest.FindAllStringSubmatch(page, -1) {
			found++
			if _, err := w.kubectl(m[1], "apply", "--dry-run=server", "--validate=strict", "-n", w.name, "-f", "-"); err != nil {
				t.Errorf("%s:\n%s\n%v", path, m[1], err)
			}
		}
	}
	if found < 4 {
		t.Errorf("found only %d manifests", found)
	}
}

func TestDocumentedLinksResolve(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	code := regexp.MustCompile("`[^`\n]*`")
	pages := pages(t)
	for path, page := range pages {
		for _, m := range link.FindAllStringSubmatch(code.ReplaceAllString(page, ""), -1) {
			target := path
			if m[1] != "" {
				target = filepath.Join(filepath.Dir(path), m[1])
			}
			heading := regexp.MustCompile("(?im)^#+ `?" + strings.ReplaceAll(m[2], "-", "[- ]") + "`?$")
			if _, err := os.Stat(target); err != nil || m[2] != "" && !heading.MatchString(pages[target]) {
				t.Errorf("%s: the link %s leads nowhere", path, m[0])
			}
		}
	}
}

func TestDocumentedPagesAreListed(t *testing.T) {
	const readme = "../../README.md"
	pages := pages(t)
	_, table, _ := strings.Cut(pages[readme], "\n## Documentation\n")
	for path := range pages {
		if path != readme && !strings.Contains(table, "](docs/"+filepath.Base(path)+")") {
			t.Errorf("the README's table lacks %s", path)
		}
	}
}
