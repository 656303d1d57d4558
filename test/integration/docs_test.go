package integration

import (
	"regexp"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/manual"
)

// Each manifest is tried in a workspace that holds the sample contract, shop.
func TestDocumentedManifestsAreAdmitted(t *testing.T) {
	w := newWorkspace(t)
	manifest := regexp.MustCompile("(?s)```yaml\n(apiVersion: lanekeeper.dev/.*?)```")
	found := 0
	for path, page := range manual.Pages(t) {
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
