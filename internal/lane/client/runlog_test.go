package client

import (
	"strings"
	"testing"
)

func TestWhereALogIsCutChangesNothing(t *testing.T) {
	const raw, want = "é\r\n😀\u202e\x1b[2J\xff\r€\xe2\x82", "é\n😀��[2J��€��\n"
	for size := 1; size <= len(raw); size++ {
		var out strings.Builder
		log := &RunLog{Out: &out}
		for i := 0; i < len(raw); i += size {
			if err := log.print([]byte(raw[i:min(i+size, len(raw))])); err != nil {
				t.Fatal(err)
			}
		}
		if err := log.Flush(); err != nil || out.String() != want {
			t.Errorf("in pieces of %d: got %q, %v", size, out.String(), err)
		}
	}
}
