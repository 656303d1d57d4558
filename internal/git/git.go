// Package git drives the git program. It uses plumbing only, and never reads
// configuration that an agent could have written.
package git

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Repo is a git directory, with or without a working tree.
type Repo struct {
	index    string
	objects  string
	workTree string
	filter   string
	// level counts the submodules that this one lies in, itself included.
	level  int
	env    []string
	config []string
	signer *Signer
}

// Layout says where the parts of a new repository go.
type Layout struct {
	// Dir is the git directory.
	Dir string
	// Objects replaces Dir/objects, so that it can be shared without the rest.
	Objects string
	// WorkTree may be empty.
	WorkTree string
	// Filter is a command that runs lfs.Filter, with the directories that are added as arguments.
	// Without one, the working tree has pointers.
	Filter string
}

const noReplacements = "GIT_NO_REPLACE_OBJECTS=1"

// Init creates a hermetic repository that can hold the given commit, whose
// length tells which hash function the repository uses.
func Init(ctx context.Context, layout Layout, commit string) (*Repo, error) {
	r := Open(layout)
	return r, r.init(ctx, commit)
}

func (r *Repo) init(ctx context.Context, commit string) error {
	if err := r.write("info/attributes", overrides); err != nil {
		return err
	}
	if _, err := r.output(ctx, "init", "--quiet", "--template=", "--object-format="+objectFormat(commit)); err != nil {
		return err
	}
	// Most repositories never get the commit's parents.
	return r.CutHistory(commit)
}

// Open returns a repository that Init has created.
func Open(layout Layout) *Repo {
	r := &Repo{
		index:    filepath.Join(layout.Dir, "index"),
		objects:  cmp.Or(layout.Objects, filepath.Join(layout.Dir, "objects")),
		workTree: layout.WorkTree,
		filter:   layout.Filter,
		env: []string{
			"PATH=" + os.Getenv("PATH"), "LC_ALL=C", "GIT_TERMINAL_PROMPT=0",
			"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_ATTR_NOSYSTEM=1",
			noReplacements, "GIT_ALLOW_PROTOCOL=https:http:ssh:git",
		},
		// Refusing the names that NTFS and HFS+ read as ".git" protects those who clone the branch.
		config: []string{"core.protectNTFS=true", "core.protectHFS=true", "gc.auto=0", "maintenance.auto=false", "core.fsync=none"},
	}
	// Given no directory, git would look for one around the process, and obey its configuration.
	r.env = append(r.env, "GIT_DIR="+cmp.Or(layout.Dir, os.DevNull))
	if layout.Objects != "" {
		r.env = append(r.env, "GIT_OBJECT_DIRECTORY="+layout.Objects)
	}
	if layout.WorkTree != "" {
		r.env = append(r.env, "GIT_WORK_TREE="+layout.WorkTree)
	}
	if layout.Filter != "" {
		r.config = append(r.config, "filter.lfs.required=true", "filter.lfs.process="+layout.Filter+" "+quoteWord(string(r.LFS())))
	}
	return r
}

func objectFormat(commit string) string {
	if len(commit) == 64 {
		return "sha256"
	}
	return "sha1"
}

// with returns the same repository with more environment and configuration.
func (r *Repo) with(env, config []string) *Repo {
	c := *r
	c.env, c.config = slices.Concat(r.env, env), slices.Concat(r.config, config)
	return &c
}

// Error is a git command that failed.
type Error struct {
	Command string
	Stderr  string
	Err     error
}

func (e *Error) Error() string {
	if e.Stderr == "" {
		return fmt.Sprintf("git %s: %v", e.Command, e.Err)
	}
	return fmt.Sprintf("git %s: %s", e.Command, text.Line(e.Stderr, 600))
}

func (e *Error) Unwrap() error { return e.Err }

func (r *Repo) command(ctx context.Context, args ...string) *exec.Cmd {
	var full []string
	for _, c := range r.config {
		full = append(full, "-c", c)
	}
	cmd := exec.CommandContext(ctx, "git", append(full, args...)...)
	cmd.Dir, cmd.Env = r.workTree, r.env
	cmd.WaitDelay = 5 * time.Second // a transport helper may outlive a killed git and hold its pipes
	return cmd
}

func (r *Repo) run(ctx context.Context, stdin io.Reader, stdout io.Writer, args ...string) error {
	var stderr bytes.Buffer
	cmd := r.command(ctx, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, &stderr
	if err := cmd.Run(); err != nil {
		return &Error{Command: args[0], Stderr: stderr.String(), Err: cmp.Or(ctx.Err(), err)}
	}
	return nil
}

func (r *Repo) output(ctx context.Context, args ...string) (string, error) {
	return r.pipe(ctx, nil, args...)
}

// pipe is output for a command that reads its input.
func (r *Repo) pipe(ctx context.Context, stdin io.Reader, args ...string) (string, error) {
	var out strings.Builder
	err := r.run(ctx, stdin, &out, args...)
	return strings.TrimSuffix(out.String(), "\n"), err
}

// ask runs a command that answers by its exit status.
func (r *Repo) ask(ctx context.Context, args ...string) (bool, error) {
	_, err := r.output(ctx, args...)
	if answeredNo(err) {
		return false, nil
	}
	return err == nil, err
}

// fields runs a command whose output is a list of NUL-terminated strings.
func (r *Repo) fields(ctx context.Context, args ...string) (fields []string, err error) {
	if err := r.eachField(ctx, func(field string) { fields = append(fields, field) }, args...); err != nil {
		return nil, err
	}
	return fields, nil
}

// eachField is fields for a list that need not be held. After an error, what was visited is not all.
func (r *Repo) eachField(ctx context.Context, visit func(string), args ...string) error {
	return r.run(ctx, nil, &splitter{visit: visit}, args...)
}

// splitter passes on each NUL-terminated string that is written to it.
type splitter struct {
	visit   func(string)
	partial []byte
}

func (s *splitter) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		field, after, whole := bytes.Cut(rest, []byte{0})
		if s.partial, rest = append(s.partial, field...), after; whole {
			s.visit(string(s.partial))
			s.partial = s.partial[:0]
		}
	}
	return len(p), nil
}

// feed runs a command that reads NUL-terminated paths, if there are any.
func (r *Repo) feed(ctx context.Context, paths []string, args ...string) error {
	if len(paths) == 0 {
		return nil
	}
	return r.run(ctx, strings.NewReader(strings.Join(paths, "\x00")+"\x00"), nil, append(args, "-z", "--stdin")...)
}
