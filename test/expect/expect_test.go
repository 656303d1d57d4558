package expect

import (
	"errors"
	"testing"
)

type recorder struct {
	testing.TB
	outcome string
}

func (r *recorder) Fatal(...any)          { r.outcome = "ended" }
func (r *recorder) Errorf(string, ...any) { r.outcome = "failed" }

func TestEachAssertionCanFail(t *testing.T) {
	for name, tc := range map[string]struct {
		assert func(testing.TB)
		want   string
	}{
		"no error":             {func(t testing.TB) { NoError(t, nil) }, "passed"},
		"an error":             {func(t testing.TB) { NoError(t, errors.New("no")) }, "ended"},
		"equal":                {func(t testing.TB) { Equal(t, "it", []int{1}, []int{1}) }, "passed"},
		"nil is not empty":     {func(t testing.TB) { Equal(t, "it", nil, []int{}) }, "failed"},
		"nil is like empty":    {func(t testing.TB) { Alike(t, "it", nil, []int{}) }, "passed"},
		"nil is not like more": {func(t testing.TB) { Alike(t, "it", nil, []int{1}) }, "failed"},
	} {
		r := &recorder{TB: t, outcome: "passed"}
		if tc.assert(r); r.outcome != tc.want {
			t.Errorf("%s: the test %s, want %s", name, r.outcome, tc.want)
		}
	}
}
