package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

// Only this machine's platform is built: each other compiles every dependency anew.
func TestReleaseRunsAndAgreesWithItsManifest(t *testing.T) {
	testenv.Slow(t, "builds and compresses the whole plugin")
	if runtime.GOOS == "windows" {
		t.Skip("needs tar")
	}
	r := release{version: "v1.2.3-rc.1", url: "https://downloads.example.com/lane/", dir: t.TempDir(), platforms: []string{runtime.GOOS + "/" + runtime.GOARCH}}
	if err := r.write(t.Context()); err != nil {
		t.Fatal(err)
	}
	t.Chdir(r.dir)
	file := fmt.Sprintf("kubectl-lane_v1.2.3-rc.1_%s_%s.tar.gz", runtime.GOOS, runtime.GOARCH)
	sum := fmt.Sprintf("%x", sha256.Sum256(expect.Must(os.ReadFile(file))))
	if got := string(expect.Must(os.ReadFile("checksums.txt"))); got != sum+"  "+file+"\n" {
		t.Errorf("checksums.txt: %s", got)
	}

	// The fields that krew requires.
	type selector struct{ MatchLabels map[string]string }
	type platform struct {
		Selector         selector
		URI, SHA256, Bin string
	}
	var got, want struct {
		APIVersion, Kind string
		Metadata         struct{ Name string }
		Spec             struct {
			Version, ShortDescription string
			Platforms                 []platform
		}
	}
	if err := yaml.Unmarshal(expect.Must(os.ReadFile("lane.yaml")), &got); err != nil {
		t.Fatal(err)
	}
	want.APIVersion, want.Kind, want.Metadata.Name = "krew.googlecontainertools.github.com/v1alpha2", "Plugin", "lane"
	want.Spec.Version, want.Spec.ShortDescription = r.version, "Run and review coding agents under Lanekeeper"
	want.Spec.Platforms = []platform{{selector{map[string]string{"os": runtime.GOOS, "arch": runtime.GOARCH}}, r.url + file, sum, "kubectl-lane"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}

	expect.Must(exec.CommandContext(t.Context(), "tar", "-xzf", file).Output())
	if out := expect.Must(exec.CommandContext(t.Context(), filepath.Join(r.dir, "kubectl-lane"), "version").Output()); !strings.Contains(string(out), r.version) {
		t.Errorf("the program's version: %s", out)
	}
}

// This stands in for building the other platforms: every package must have files for
// them, and only main, for its signals, and the file for Unix that ends a check's processes may reach past the os package.
func TestThePluginIsPortable(t *testing.T) {
	const ownImports = `{{if and .Module .Module.Main}}{{range .Imports}}{{$.ImportPath}} imports {{.}}{{"\n"}}{{end}}{{end}}`
	const main = module + "/cmd/kubectl-lane imports syscall"
	for system, want := range map[string][]string{"darwin": {module + "/internal/cli/localrun imports syscall", main}, "windows": {main}} {
		list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", ownImports, module+"/cmd/kubectl-lane")
		list.Env, list.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH=arm64"), t.Output()
		got := regexp.MustCompile(`(?m)^.* imports (syscall|C|golang.org/x/sys/.*)$`).FindAllString(string(expect.Must(list.Output())), -1)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", system, diff)
		}
	}
}

func TestZipHoldsTheProgram(t *testing.T) {
	data := expect.Must(zipped("a.exe", []byte("program")))
	archive := expect.Must(zip.NewReader(bytes.NewReader(data), int64(len(data))))
	if got := expect.Must(fs.ReadFile(archive, "a.exe")); string(got) != "program" {
		t.Errorf("got %q", got)
	}
}

func TestRefusals(t *testing.T) {
	for want, r := range map[string]release{
		"must look like v1.2.3": {version: "1.2.3", platforms: []string{"linux/amd64"}},
		"name a platform":       {version: "v1.2.3"},
		"OS/ARCH":               {version: "v1.2.3", platforms: []string{"linux"}},
	} {
		r.dir = t.TempDir()
		if err := r.write(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
