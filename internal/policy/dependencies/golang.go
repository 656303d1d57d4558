package dependencies

import (
	"errors"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

// modfile allocates a few hundred bytes for each line and each error.
const (
	maxGoLines = 100_000
	maxGoSize  = 16 << 20
)

func readGoMod(c *collector, text string) {
	// ParseLax would skip replace directives.
	if file := parseGo(c, text, "go.mod", modfile.Parse); file != nil {
		for _, require := range file.Require {
			c.add(require.Mod.Path)
		}
		c.addReplacements(file.Replace)
	}
}

func readGoWork(c *collector, text string) {
	if file := parseGo(c, text, "go.work", modfile.ParseWork); file != nil {
		c.addReplacements(file.Replace)
	}
}

// parseGo returns nil for a file that cannot be read.
func parseGo[File any](c *collector, text, name string, parse func(string, []byte, modfile.VersionFixer) (*File, error)) *File {
	source := c.goSource(text)
	if c.err != nil {
		return nil
	}
	file, err := parse(name, source, anyVersion)
	if all, ok := errors.AsType[modfile.ErrorList](err); ok && len(all) > 0 {
		c.failf(all[0].Pos.Line, "%v", all[0].Err)
	} else if err != nil {
		c.failf(0, "%v", err)
	}
	return file
}

// goSource returns the text without its comments, because modfile reads a
// block's comment again for each line in the block, which is quadratic.
func (c *collector) goSource(text string) []byte {
	var source []byte
	for number, line := range c.lines(text) {
		if number > maxGoLines {
			c.failf(0, "has more than %d lines; split the module", maxGoLines)
		}
		if code, _, _ := strings.Cut(line, "//"); !strings.ContainsAny(code, "\"`") {
			line = code
		}
		if source = append(append(source, line...), '\n'); len(source) > maxGoSize {
			c.failf(0, "larger than %d MiB; split the module", maxGoSize>>20)
		}
	}
	return source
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
