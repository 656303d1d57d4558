package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

type recorder struct {
	testing.TB
	outcome string
}

func (r *recorder) Fatal(...any) { r.outcome = "failed" }
func (r *recorder) Skip(...any)  { r.outcome = "skipped" }

func TestRequire(t *testing.T) {
	Slow(t, "Require skips everything with -short")
	both := []string{"kube-apiserver", "etcd"}
	cases := map[string]struct {
		cached   []string
		assets   string
		required string
		want     string
	}{
		"in the cache":            {cached: both, required: "1", want: "ran"},
		"one is missing":          {cached: both[:1], want: "skipped"},
		"missing under make test": {required: "1", want: "failed"},
		"KUBEBUILDER_ASSETS wins": {cached: both, assets: t.TempDir(), want: "skipped"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			cache := t.TempDir()
			t.Setenv("XDG_CACHE_HOME", cache)
			t.Setenv("KUBEBUILDER_ASSETS", tc.assets)
			t.Setenv(requiredVariable, tc.required)
			bin := filepath.Join(cache, "lanekeeper", "bin")
			if err := os.MkdirAll(bin, 0o755); err != nil {
				t.Fatal(err)
			}
			for _, program := range tc.cached {
				if err := os.WriteFile(filepath.Join(bin, program), nil, 0o755); err != nil {
					t.Fatal(err)
				}
			}

			r := &recorder{TB: t, outcome: "ran"}
			dir := Require(r)
			if r.outcome != tc.want {
				t.Errorf("the test %s, want %s", r.outcome, tc.want)
			}
			if tc.want == "ran" && dir != bin {
				t.Errorf("dir = %q, want %q", dir, bin)
			}
		})
	}
}
