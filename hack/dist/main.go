// Command dist builds archives of kubectl-lane, their checksums and a krew manifest.
package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

const module = "github.com/lanekeeper/lanekeeper"

// semver is stricter than krew, which refuses a version without the v.
var semver = regexp.MustCompile(`^v(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}(-[a-zA-Z][\da-zA-Z-]*(\.(0|[1-9]\d*))?)?$`)

type release struct {
	version, url, dir string
	platforms         []string
}

// asset is the archive for one platform.
type asset struct{ OS, Arch, Bin, File, SHA256 string }

func main() {
	var r release
	flag.StringVar(&r.version, "version", "", "the version, as in v1.2.3")
	flag.StringVar(&r.url, "url", "", "where the archives will be served")
	flag.StringVar(&r.dir, "dir", "dist", "where to write")
	flag.Parse()
	r.platforms = flag.Args()
	if err := r.write(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(1)
	}
}

func (r release) write(ctx context.Context) error {
	if !semver.MatchString(r.version) {
		return fmt.Errorf("the version %q must look like v1.2.3 or v1.2.3-rc.1", r.version)
	}
	if len(r.platforms) == 0 {
		return errors.New("name a platform, as in linux/amd64")
	}
	if err := os.MkdirAll(r.dir, 0o755); err != nil {
		return err
	}
	var (
		assets    []asset
		checksums []byte
	)
	for _, platform := range r.platforms {
		fmt.Fprintln(os.Stderr, "==> Building kubectl-lane for", platform)
		a, err := r.build(ctx, platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		assets, checksums = append(assets, a), fmt.Appendf(checksums, "%s  %s\n", a.SHA256, a.File)
	}
	manifest, err := r.krewManifest(assets)
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(r.dir, "checksums.txt"), checksums, 0o644),
		os.WriteFile(filepath.Join(r.dir, pluginName+".yaml"), manifest, 0o644),
	)
}

func (r release) build(ctx context.Context, platform string) (asset, error) {
	a := asset{Bin: "kubectl-" + pluginName}
	if a.OS, a.Arch, _ = strings.Cut(platform, "/"); a.OS == "" || a.Arch == "" {
		return a, errors.New("write a platform as OS/ARCH")
	}
	a.File = fmt.Sprintf("%s_%s_%s_%s", a.Bin, r.version, a.OS, a.Arch)
	pack, extension := tarball, ".tar.gz"
	if a.OS == "windows" {
		pack, extension, a.Bin = zipped, ".zip", a.Bin+".exe"
	}
	a.File += extension

	scratch, err := os.MkdirTemp("", "lanekeeper-dist-")
	if err != nil {
		return a, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, a.Bin)
	cmd := exec.CommandContext(ctx, "go", "build", "-o", path, "-ldflags=-s -w -X "+module+"/internal/cli.version="+r.version, module+"/cmd/kubectl-lane")
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+a.OS, "GOARCH="+a.Arch), os.Stderr
	if err := cmd.Run(); err != nil {
		return a, err
	}
	program, err := os.ReadFile(path)
	if err != nil {
		return a, err
	}
	archive, err := pack(a.Bin, program)
	if err != nil {
		return a, err
	}
	a.SHA256 = fmt.Sprintf("%x", sha256.Sum256(archive))
	return a, os.WriteFile(filepath.Join(r.dir, a.File), archive, 0o644)
}
