package output

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestLogKeepsBothEndsHoweverItIsWritten(t *testing.T) {
	const all, half = "abcdefghijklmnopqrstuvwxyz0123456789", 4
	for size := range len(all) + 1 {
		want := all[:size]
		if size > 2*half {
			want = fmt.Sprintf("abcd\n[lanekeeper] %d bytes are left out here: a log keeps its first and last 4\n%s", size-2*half, all[size-half:size])
		}
		for chunk := 1; chunk <= len(all); chunk++ {
			log := &Log{half: half}
			for at := 0; at < size; at += chunk {
				part := all[at:min(at+chunk, size)]
				if n, err := log.Write([]byte(part)); n != len(part) || err != nil {
					t.Fatalf("Write(%q) = %d, %v", part, n, err)
				}
				if held := len(log.head) + len(log.tail); held > 3*half {
					t.Fatalf("the log holds %d bytes", held)
				}
			}
			if diff := cmp.Diff(want, string(log.Bytes())); diff != "" {
				t.Fatalf("%d bytes, %d at a time (-want +got):\n%s", size, chunk, diff)
			}
		}
	}
}
