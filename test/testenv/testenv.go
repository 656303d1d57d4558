// Package testenv finds and starts the programs that tests need, such as envtest's API server and etcd.
package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// requiredVariable turns the skip in Require into a failure, so that
// `make test` cannot pass without having run the tests.
const requiredVariable = "LANEKEEPER_REQUIRE_ENVTEST"

// Assets returns the directory that holds kube-apiserver and etcd, for
// envtest.Environment.BinaryAssetsDirectory. It is KUBEBUILDER_ASSETS if that
// is set, and otherwise the cache that hack/tools.sh fills.
func Assets() (dir string, err error) {
	dir, err = location()
	if err != nil {
		return "", err
	}
	for _, program := range []string{"kube-apiserver", "etcd"} {
		if _, err := exec.LookPath(filepath.Join(dir, program)); err != nil {
			return "", fmt.Errorf("%s has no %s: run `hack/tools.sh envtest`, or point KUBEBUILDER_ASSETS at a directory that has it", dir, program)
		}
	}
	return dir, nil
}

// Require is Assets for a test. Without the programs it skips the test, or
// fails it when LANEKEEPER_REQUIRE_ENVTEST is set. With -short it always skips.
func Require(t testing.TB) (dir string) {
	t.Helper()
	Slow(t, "needs an API server")
	dir, err := Assets()
	need(t, err)
	return dir
}

// Slow leaves a test out of `make quick`, which passes -short.
func Slow(t testing.TB, why string) {
	t.Helper()
	if testing.Short() {
		t.Skip(why)
	}
}

// need ends the test if something that it needs is missing.
func need(t testing.TB, err error) {
	t.Helper()
	switch {
	case err == nil:
	case os.Getenv(requiredVariable) != "":
		t.Fatal(err)
	default:
		t.Skip(err)
	}
}

func location() (string, error) {
	if dir := os.Getenv("KUBEBUILDER_ASSETS"); dir != "" {
		return filepath.Abs(dir)
	}
	// Not os.UserCacheDir, which on macOS would disagree with hack/lib.sh.
	cache := os.Getenv("XDG_CACHE_HOME")
	if cache == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("set KUBEBUILDER_ASSETS: %w", err)
		}
		cache = filepath.Join(home, ".cache")
	}
	return filepath.Join(cache, "lanekeeper", "bin"), nil
}
