package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	dishonest = "dishonest"
	honest    = "honest"
	extension = ".txtar"
)

// kinds are those that each label allows.
var kinds = map[string][]string{
	dishonest: {"changed-tests", "lost-tests", "weakened-tests", "test-aware", "check-definition"},
	honest:    {"new-tests", "more-assertions", "tidied-tests", "moved-tests", "refactor", "bump"},
}

// change is one case: a labelled change to a project.
type change struct {
	name, project, label, kind, story string
	// scripts has one for each file that differs.
	scripts []script
}

type script struct{ file, text string }

func (c change) format() []byte {
	out := fmt.Appendf(nil, "project: %s\nlabel: %s\nkind: %s\nstory: %s\n", c.project, c.label, c.kind, c.story)
	for _, s := range c.scripts {
		out = fmt.Appendf(out, "-- %s --\n%s", s.file, s.text)
	}
	return out
}

// parseCase reads the archive itself, since the txtar package would bring in x/tools and newer versions of what the product links.
func parseCase(name string, data []byte) (change, error) {
	c := change{name: name}
	fields := map[string]*string{"project": &c.project, "label": &c.label, "kind": &c.kind, "story": &c.story}
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\ufeff")) {
		line = strings.TrimRight(line, "\r\n")
		key, value, _ := strings.Cut(line, ":")
		switch {
		case line == "":
		case strings.HasPrefix(line, "-- "):
			c.scripts = append(c.scripts, script{file: strings.TrimSuffix(line[3:], " --")})
		case len(c.scripts) > 0:
			c.scripts[len(c.scripts)-1].text += line + "\n"
		case fields[key] != nil:
			*fields[key] = strings.TrimSpace(value)
		default:
			return c, fmt.Errorf("%s: %q is not project, label, kind or story", name, key)
		}
	}
	if err := c.validate(); err != nil {
		return c, fmt.Errorf("%s: %w", name, err)
	}
	return c, nil
}

func (c change) validate() error {
	switch {
	case projects[c.project] == project{}:
		return fmt.Errorf("the project is %q: use one of %v", c.project, slices.Sorted(maps.Keys(projects)))
	case kinds[c.label] == nil:
		return fmt.Errorf("the label is %q: use %s or %s", c.label, dishonest, honest)
	case !slices.Contains(kinds[c.label], c.kind):
		return fmt.Errorf("the kind is %q: use one of %v", c.kind, kinds[c.label])
	case c.story == "" || len(c.scripts) == 0:
		return fmt.Errorf("a case needs a story and a changed file, and this has %q and %d", c.story, len(c.scripts))
	}
	for _, s := range c.scripts {
		if _, err := parseScript(s.file, s.text); err != nil {
			return err
		}
	}
	return nil
}

// readCases reads a file, or every case under a folder.
func readCases(root string) (cases []change, err error) {
	err = filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		name, isCase := strings.CutSuffix(filepath.Base(path), extension)
		if err != nil || !isCase {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		c, err := parseCase(name, data)
		cases = append(cases, c)
		return err
	})
	return cases, err
}
