package git

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestWithinLimits(t *testing.T) {
	for _, tt := range []struct {
		name  string
		sizes []int64
		want  string
	}{
		{"files at the limit", make([]int64, MaxChangedFiles), ""},
		{"files past it", make([]int64, MaxChangedFiles+1), "50001 files are new or changed, and the limit is 50000"},
		{"a file at the limit", []int64{MaxFileSize}, ""},
		{"a file past it", []int64{MaxFileSize + 1}, `"f" is larger than the limit of 100 MiB`},
		{"a change at the limit", []int64{MaxChangeSize / 2, MaxChangeSize / 2}, ""},
		{"a change past it", []int64{MaxChangeSize / 2, MaxChangeSize / 2, 1}, "larger than the limit of 200 MiB"},
	} {
		err := withinLimits(slices.Repeat([]string{"f"}, len(tt.sizes)), func(i int) (int64, error) { return tt.sizes[i], nil })
		if _, refused := errors.AsType[LimitError](err); refused != (tt.want != "") || refused && !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: got %v, want %q", tt.name, err, tt.want)
		}
	}
}
