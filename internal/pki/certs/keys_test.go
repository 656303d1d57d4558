package certs

import (
	"strings"
	"testing"
)

func TestLineage(t *testing.T) {
	keys := Keys{formerly: map[string]string{"third": "second", "second": "first", "a": "b", "b": "a"}}
	for uid, want := range map[string]string{"third": "third second first", "first": "first", "stranger": "stranger", "a": "a b"} {
		if got := strings.Join(keys.Lineage(uid), " "); got != want {
			t.Errorf("%s: got %q, want %q", uid, got, want)
		}
	}
}
