package agentcontext

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	maxTreeLines, maxTreeDepth = 150, 32
	maxManifests               = 16
)

var goIndirect = regexp.MustCompile(`(?m)^.*//\s*indirect\s*(;.*)?$`)

func (x *builder) system(s slice) (passages []Passage) {
	add := func(p Passage) {
		if p.Text = text.Head(p.Text, maxText); p.Text != "" {
			passages = append(passages, p)
		}
	}
	// Few repositories keep a map, so only one that the contract names is missed.
	if file := fromRoot(x.Task.SystemMap); x.has(file) || x.Task.SystemMap != "" && file != protocol.DefaultSystemMap {
		add(Passage{Source: file, Heading: "Map of the system", Text: x.read(file)})
	}
	add(Passage{Heading: "Files in scope", Text: tree(s.files)})
	add(x.owners(s))
	add(Passage{Heading: "Direct dependencies", Text: x.dependencies(s)})
	return passages
}

// tree lists files down to the greatest depth at which they stay few, and counts those below it.
func tree(files []string) string {
	counts := cutAt(files, 1)
	for depth := 2; depth <= maxTreeDepth; depth++ {
		deeper := cutAt(files, depth)
		if len(deeper) > maxTreeLines || maps.Equal(deeper, counts) {
			break
		}
		counts = deeper
	}
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		if len(lines) == maxTreeLines {
			lines = append(lines, fmt.Sprintf("and %d more entries", len(counts)-maxTreeLines))
			break
		}
		line := text.Line(name, 512)
		if strings.HasSuffix(name, "/") {
			line += " (" + text.Count(counts[name], "file") + ")"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// cutAt counts files by their first segments. A directory keeps its slash.
func cutAt(files []string, depth int) map[string]int {
	counts := map[string]int{}
	for _, file := range files {
		if segments := strings.SplitN(file, "/", depth+1); len(segments) > depth {
			file = strings.TrimSuffix(file, segments[depth])
		}
		counts[file]++
	}
	return counts
}

func (x *builder) dependencies(s slice) string {
	files := x.nearestManifests(s)
	var lines []string
	for _, file := range files[:min(len(files), maxManifests)] {
		content := x.read(file)
		if content == "" {
			continue
		}
		if path.Base(file) == "go.mod" {
			content = goIndirect.ReplaceAllString(content, "")
		}
		found, err := dependencies.Parse(file, []byte(content))
		if err != nil {
			x.notef("%s is malformed: %v", file, err)
		}
		var names []string
		for _, d := range found {
			names = append(names, d.Name)
		}
		if len(names) > 0 {
			lines = append(lines, "- "+text.Line(file+": "+strings.Join(names, ", "), maxText))
		}
	}
	if more := len(files) - maxManifests; more > 0 {
		lines = append(lines, "- and "+text.Count(more, "more manifest"))
	}
	return strings.Join(lines, "\n")
}

// nearestManifests are those in the first directory with any, on the way up from each place.
func (x *builder) nearestManifests(s slice) []string {
	files := x.around(s, func(file string) bool { return dependencies.Recognized(file) && !dependencies.IsLockfile(file) })
	holds, reached := map[string]bool{}, map[string]bool{}
	for _, file := range files {
		holds[path.Dir(file)] = true
	}
	for _, place := range s.places {
		for dir := path.Dir(place); !reached[dir]; dir = path.Dir(dir) {
			if reached[dir] = true; holds[dir] {
				break
			}
		}
	}
	return slices.DeleteFunc(files, func(file string) bool { return !reached[path.Dir(file)] })
}
