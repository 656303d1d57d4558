package vault

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestOnlyOlderRecordsExpire(t *testing.T) {
	d := newDisk(t)
	w := d.restart(demo)
	expect.NoError(d, w.Expire(t.Context(), now))
	for _, w := range []*Workspace{w, d.restart(demo)} {
		if left := w.Records(); len(left) != 1 || left[0].ID != "a" {
			t.Errorf("left are %v, want only a", left)
		}
	}
}
