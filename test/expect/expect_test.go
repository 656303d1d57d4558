package expect

import (
	"errors"
	"testing"
	"time"
)

type recorder struct {
	testing.TB
	outcome string
}

func (r *recorder) Fatal(...any)          { r.outcome = "ended" }
func (r *recorder) Fatalf(string, ...any) { r.outcome = "ended" }
func (r *recorder) Errorf(string, ...any) { r.outcome = "failed" }

func TestEachAssertionCanFail(t *testing.T) {
	no, tries := errors.New("no"), 0
	for name, tc := range map[string]struct {
		assert func(testing.TB)
		want   string
	}{
		"no error":             {func(t testing.TB) { NoError(t, nil) }, "passed"},
		"an error":             {func(t testing.TB) { NoError(t, no) }, "ended"},
		"equal":                {func(t testing.TB) { Equal(t, "it", []int{1}, []int{1}) }, "passed"},
		"nil is not empty":     {func(t testing.TB) { Equal(t, "it", nil, []int{}) }, "failed"},
		"nil is like empty":    {func(t testing.TB) { Alike(t, "it", nil, []int{}) }, "passed"},
		"nil is not like more": {func(t testing.TB) { Alike(t, "it", nil, []int{1}) }, "failed"},

		"all parts":           {func(t testing.TB) { Contains(t, "a b", "a", "b") }, "passed"},
		"a missing part":      {func(t testing.TB) { Contains(t, "a", "a", "b") }, "failed"},
		"an absent part":      {func(t testing.TB) { Lacks(t, "a", "b") }, "passed"},
		"an unwanted part":    {func(t testing.TB) { Lacks(t, "a", "b", "a") }, "failed"},
		"mixed parts":         {func(t testing.TB) { Parts(t, "a", "a", "!b") }, "passed"},
		"mixed, one missing":  {func(t testing.TB) { Parts(t, "a", "b") }, "failed"},
		"mixed, one unwanted": {func(t testing.TB) { Parts(t, "a", "!a") }, "failed"},
		"the error":           {func(t testing.TB) { Error(t, no, "no") }, "passed"},
		"another error":       {func(t testing.TB) { Error(t, no, "yes") }, "failed"},
		"a missing error":     {func(t testing.TB) { Error(t, nil) }, "ended"},
		"a success":           {func(t testing.TB) { Outcome(t, nil, "") }, "passed"},
		"no success":          {func(t testing.TB) { Outcome(t, no, "") }, "failed"},
		"the refusal":         {func(t testing.TB) { Outcome(t, no, "no") }, "passed"},
		"another refusal":     {func(t testing.TB) { Outcome(t, no, "no", "yes") }, "failed"},
		"no refusal":          {func(t testing.TB) { Outcome(t, nil, "no") }, "failed"},
		"in time":             {func(t testing.TB) { Within(t, time.Minute, "it", func() bool { tries++; return tries == 2 }) }, "passed"},
		"never":               {func(t testing.TB) { Within(t, time.Millisecond, "it", func() bool { return false }) }, "ended"},
	} {
		r := &recorder{TB: t, outcome: "passed"}
		if tc.assert(r); r.outcome != tc.want {
			t.Errorf("%s: the test %s, want %s", name, r.outcome, tc.want)
		}
	}
}
