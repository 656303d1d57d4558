package harness

import (
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/test/mutate"
)

func FuzzApplyPatch(f *testing.F) {
	mutate.Add(f, "*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@\n c\n-d\n+e\n*** Delete File: f\n*** End Patch")
	mutate.Add(f, "cd a && apply_patch <<'E'\n*** Begin Patch\n*** Add File: b\n+c\n*** End Patch\nE")
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = shellCall(text)
		// No content of a file passes for a marker.
		content := strings.ReplaceAll(text, "\r", "")
		writes, err := patchWrites(beginPatch + "\n*** Add File: a\n+" + strings.ReplaceAll(content, "\n", "\n+") + "\n*** End Patch")
		if err != nil || len(writes) != 1 || writes[0].Path != "a" || *writes[0].Content != content+"\n" {
			t.Errorf("got %+v, %v; want a to hold %q", writes, err, content)
		}
	})
}
