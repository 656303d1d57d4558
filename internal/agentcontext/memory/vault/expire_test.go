package vault

import "testing"

func TestOnlyOlderRecordsExpire(t *testing.T) {
	d := newDisk(t)
	w := d.restart(demo)
	d.must(w.Expire(t.Context(), now))
	for _, w := range []*Workspace{w, d.restart(demo)} {
		if left := w.Records(); len(left) != 1 || left[0].ID != "a" {
			t.Errorf("left are %v, want only a", left)
		}
	}
}
