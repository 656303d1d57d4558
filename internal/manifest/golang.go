package manifest

import (
	"errors"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

func readGoMod(c *collector, text string) {
	if !c.goSizeOK(text) {
		return
	}
	// ParseLax would skip replace directives.
	file, err := modfile.Parse("go.mod", []byte(text), anyVersion)
	if err != nil {
		c.failGo(err)
		return
	}
	for _, require := range file.Require {
		c.add(require.Mod.Path)
	}
	c.addReplacements(file.Replace)
}

func readGoWork(c *collector, text string) {
	if !c.goSizeOK(text) {
		return
	}
	file, err := modfile.ParseWork("go.work", []byte(text), anyVersion)
	if err != nil {
		c.failGo(err)
		return
	}
	c.addReplacements(file.Replace)
}

// goSizeOK applies the go command's own limit on a go.mod file.
func (c *collector) goSizeOK(text string) bool {
	const limit = 16 << 20
	if len(text) > limit {
		c.failf(0, "larger than %d MiB, which the go command refuses too; split the module", limit>>20)
	}
	return c.err == nil
}

// anyVersion accepts a branch or "latest" for a version, as the go command does.
func anyVersion(path, _ string) (string, error) {
	_, major, _ := module.SplitPathVersion(path)
	if major == "" {
		return "v0.0.0", nil
	}
	return strings.TrimSuffix(major[1:], "-unstable") + ".0.0", nil
}

func (c *collector) addReplacements(replacements []*modfile.Replace) {
	for _, replace := range replacements {
		if !modfile.IsDirectoryPath(replace.New.Path) {
			c.add(replace.New.Path)
		}
	}
}

func (c *collector) failGo(err error) {
	if all, ok := errors.AsType[modfile.ErrorList](err); ok && len(all) > 0 {
		c.failf(all[0].Pos.Line, "%v", all[0].Err)
	}
	c.failf(0, "%v", err)
}

func readGoSum(c *collector, text string) {
	for number, line := range c.lines(text) {
		switch fields := strings.Fields(line); {
		case len(fields) == 0:
		case len(fields) != 3 || !strings.HasPrefix(fields[1], "v"):
			c.failf(number, "%s is not a module, a version and a hash; run go mod tidy", quote(line))
		case !strings.HasSuffix(fields[1], "/go.mod"):
			// With only the hash of its go.mod, a module took part in version
			// selection, but the go command refuses to build its code.
			c.add(fields[0])
		}
	}
}
