package sandbox

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// LookPath replies with where a command's program is.
func (*Executor) LookPath(spec Spec, path *string) (err error) {
	*path, err = lookPath(spec)
	return err
}

// lookPath goes by the command's own PATH and directory, as a shell would. The
// standard library goes only by those of this process.
func lookPath(spec Spec) (string, error) {
	program := spec.Args[0]
	inDir := func(path string) (string, error) {
		if !filepath.IsAbs(path) {
			path = filepath.Join(spec.Dir, path)
		}
		return exec.LookPath(path)
	}
	if strings.Contains(program, "/") {
		return inDir(program)
	}
	search := os.Getenv("PATH")
	for _, variable := range spec.Env {
		if value, ok := strings.CutPrefix(variable, "PATH="); ok {
			search = value
		}
	}
	for _, dir := range filepath.SplitList(search) {
		if path, err := inDir(filepath.Join(dir, program)); err == nil {
			return path, nil
		}
	}
	return "", &exec.Error{Name: program, Err: exec.ErrNotFound}
}
