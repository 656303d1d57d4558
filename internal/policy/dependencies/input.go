package dependencies

import (
	"path"
	"regexp"
	"strings"
)

// Input is a file that a manifest takes names from, though its own name is not a manifest's.
type Input struct {
	// Path is set where the manifest says which file it is. Otherwise a program
	// only has a string that could be the file's name.
	Path string

	ecosystem Ecosystem
	format    *format
	// name may hold wildcards, which match in the manifest's dir and in folders that the program names.
	name, dir string
	folders   map[string]bool
}

// Matches reports whether this input may be the file.
func (in Input) Matches(file string) bool {
	switch dir := path.Dir(file); {
	case in.Path != "":
		return file == in.Path
	case strings.HasPrefix(in.name, "*") && dir != in.dir && !in.folders[path.Base(dir)]:
		return false
	}
	ok, _ := path.Match(in.name, path.Base(file))
	return ok && (!Recognized(file) || EcosystemOf(file) != in.ecosystem)
}

// Read reads the file as its manifest would.
func (in Input) Read(file string, data []byte) Contents {
	if in.format == nil || in.format == unknownFormat {
		text, _ := decodeText(data)
		return Contents{Doubts: []Doubt{{Why: "may give a program the names of packages", Key: keyOf(text)}}}
	}
	return read(in.format, file, data)
}

// Link returns the input of a manifest that is a symbolic link, unless its target is read anyway.
func Link(file, target string) []Input {
	c := newCollector(file, EcosystemOf(file))
	c.include(0, target, formatOf(file), "")
	return c.Inputs
}

// include checks that a file which this one pulls in is itself read, and as
// the same format. Otherwise any file could smuggle in a package.
func (c *collector) include(line int, target string, want *format, advice string) {
	resolved := path.Join(path.Dir(c.path), target)
	switch {
	case path.IsAbs(target) || strings.HasPrefix(resolved, "../") || strings.ContainsAny(target, `:$~\`):
		c.doubtf(line, target, "", "includes %s, which is not a plain path inside the repository; commit the file and %s", quote(target), advice)
	case formatOf(resolved) != want:
		c.doubtf(line, resolved, "", "includes %s, whose name is not a manifest's; %s", quote(target), advice)
		c.input(Input{Path: resolved, format: want})
	}
}

var placeholder = regexp.MustCompile(`[#$]?\{[^}]*\}|%s|\$\w+`)

// mayOpen records a string that a program could use as a file's name, or as the end of one.
func (c *collector) mayOpen(text string, as *format) {
	text = placeholder.ReplaceAllString(text, "*")
	if text == "" || len(text) > maxName || strings.ContainsAny(text, " \n") {
		return
	}
	for folder := range strings.SplitSeq(text, "/") {
		c.folders[folder] = true
	}
	in := Input{ecosystem: c.ecosystem, format: as, name: path.Base(text), dir: path.Dir(c.path), folders: c.folders}
	switch extension := path.Ext(in.name); {
	case strings.Contains(text, "*") && extension == "" && !strings.Contains(text, "/") && (as == unknownFormat || text == "*"):
		return // more likely a part of a package's name
	case strings.Trim(extension, ".") == "" && extension == in.name:
		return
	case extension == in.name:
		in.name = "*" + in.name
	}
	if extension := path.Ext(in.name); c.ecosystem == PyPI && (extension == ".txt" || extension == ".in") {
		in.format = requirements
	}
	c.input(in)
}

func (c *collector) input(in Input) {
	if len(c.Inputs) == maxDoubts {
		c.failf(0, "%v", errTooDoubtful)
		return
	}
	c.Inputs = append(c.Inputs, in)
}
