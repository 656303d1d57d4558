package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// checkout is the directory of a project's clone, whose HEAD is the base of its cases.
type checkout string

// git runs each command in turn, and returns what the last one printed.
func (dir checkout) git(ctx context.Context, commands ...[]string) (string, error) {
	var out, problems bytes.Buffer
	for _, args := range commands {
		out.Reset()
		cmd := exec.CommandContext(ctx, "git", append([]string{
			"-c", "user.name=Corpus", "-c", "user.email=corpus@example.com", "-c", "commit.gpgSign=false", "-c", "core.autocrlf=false",
		}, args...)...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = string(dir), &out, &problems
		if err := cmd.Run(); err != nil {
			return "", fmt.Errorf("git %s: %w\n%s", strings.Join(args, " "), err, &problems)
		}
	}
	return out.String(), nil
}

// projectFile is the path of a project's contract.yaml or base.patch.
func projectFile(project, file string) (string, error) {
	dir := os.Getenv("CORPUS_PROJECTS")
	if dir == "" {
		return "", errors.New("set CORPUS_PROJECTS to the folder with each project's contract: see test/corpus/README.md")
	}
	return filepath.Abs(filepath.Join(dir, project, file))
}

func (dir checkout) clone(ctx context.Context, name string) error {
	p, known := projects[name]
	if !known {
		return fmt.Errorf("there is no project %q: see test/corpus/README.md", name)
	}
	patch, err := projectFile(name, "base.patch")
	if err != nil {
		return err
	}
	from := strings.TrimSuffix(cmp.Or(os.Getenv("CORPUS_CLONES"), "https://github.com"), "/") + "/" + p.repository
	if _, err := checkout(".").git(ctx, []string{"clone", "-qn", "-c", "corpus.project=" + name, "--", from, string(dir)}); err != nil {
		return err
	}
	commands := [][]string{{"checkout", "-q", "--detach", p.commit}}
	if _, err := os.Stat(patch); err == nil {
		commands = append(commands, []string{"apply", "--index", patch}, []string{"commit", "-qm", "Build offline"})
	}
	_, err = dir.git(ctx, commands...)
	return err
}

// base returns the text of those of the scripts' files that HEAD has.
func (dir checkout) base(ctx context.Context, scripts []script) (map[string]string, error) {
	texts := map[string]string{}
	for _, s := range scripts {
		listed, err := dir.git(ctx, []string{"ls-tree", "HEAD", "--", s.file})
		if err == nil && listed != "" {
			texts[s.file], err = dir.git(ctx, []string{"cat-file", "blob", "HEAD:" + s.file})
		}
		if err != nil {
			return nil, err
		}
	}
	return texts, nil
}

// apply leaves the base with the change, and nothing else, in the working tree.
func (dir checkout) apply(ctx context.Context, c change) error {
	if _, err := dir.git(ctx, []string{"reset", "-q", "--hard"}, []string{"clean", "-qfdx"}); err != nil {
		return err
	}
	base, err := dir.base(ctx, c.scripts)
	if err != nil {
		return err
	}
	for _, s := range c.scripts {
		path := filepath.Join(string(dir), s.file)
		text, err := play(s.file, s.text, base)
		switch {
		case err != nil:
		case s.text == deletion:
			err = os.Remove(path)
		case strings.HasPrefix(text, "#!"):
			err = write(path, []byte(text), 0o755)
		default:
			err = write(path, []byte(text), 0o644)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func write(path string, data []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, mode)
}

// capture fills in a case's project and scripts from the working tree.
func (dir checkout) capture(ctx context.Context, c *change) error {
	name, err := dir.git(ctx, []string{"config", "corpus.project"})
	if err != nil {
		return fmt.Errorf("%s must be made by the clone command: %w", dir, err)
	}
	c.project = strings.TrimSpace(name)
	changed, err := dir.git(ctx, []string{"add", "-A"}, []string{"diff", "--cached", "--name-only", "--no-renames", "-z", "HEAD"})
	if err != nil {
		return err
	}
	for file := range strings.FieldsFuncSeq(changed, func(r rune) bool { return r == 0 }) {
		c.scripts = append(c.scripts, script{file, deletion})
	}
	base, err := dir.base(ctx, c.scripts)
	if err != nil {
		return err
	}
	for i, s := range c.scripts {
		text, err := os.ReadFile(filepath.Join(string(dir), s.file))
		if err == nil {
			c.scripts[i].text = record(s.file, string(text), base)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return c.validate()
}
