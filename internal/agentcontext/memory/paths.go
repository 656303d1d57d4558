package memory

import (
	"bufio"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	maxPaths    = 32
	maxPathSize = 256
	// maxChanged bounds the paths that are read from a patch.
	maxChanged = 10_000
)

// ChangedPaths reads the files that a git patch names, with both sides of a rename.
// Every line of content starts with a mark, so none can pass for a header.
func ChangedPaths(patch io.Reader) ([]string, error) {
	var paths []string
	lines := bufio.NewReaderSize(patch, 16<<10)
	for continued := false; len(paths) < maxChanged; {
		line, more, err := lines.ReadLine()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		if !continued && !more {
			if name := pathInHeader(string(line)); name != "" {
				paths = append(paths, name)
			}
		}
		continued = more
	}
	return paths, nil
}

func pathInHeader(line string) string {
	for _, prefix := range []string{"rename from ", "rename to "} {
		if name, ok := strings.CutPrefix(line, prefix); ok {
			return unquote(name)
		}
	}
	// Names may hold spaces. But for a rename they are the same, so the middle parts them.
	if pair, ok := strings.CutPrefix(line, "diff --git "); ok && pair != "" {
		name := strings.TrimPrefix(unquote(pair[:len(pair)/2]), "a/")
		if unquote(pair[len(pair)/2+1:]) == "b/"+name {
			return name
		}
	}
	return ""
}

func unquote(name string) string {
	if plain, err := strconv.Unquote(name); err == nil && name[0] == '"' {
		return plain
	}
	return name
}

// placesOf returns where a lane worked: its changed files, or else its scope. Too
// many give way to their directories, and one that the scan objects to is dropped.
func placesOf(changed, scope []string, scanner Redactor) ([]string, error) {
	usable := func(paths []string) []string {
		return slices.DeleteFunc(slices.Clone(paths), func(p string) bool { return everywhere(p) || p != text.Line(p, maxPathSize) })
	}
	paths := usable(changed)
	if len(paths) == 0 {
		paths = usable(scope)
	}
	for depth := 8; ; depth-- {
		slices.Sort(paths)
		if paths = slices.Compact(paths); len(paths) <= maxPaths || depth == 0 {
			break
		}
		for i, p := range paths {
			names := strings.Split(p, "/")
			paths[i] = path.Join(names[:min(depth, len(names))]...)
		}
	}
	paths = paths[:min(len(paths), maxPaths)]
	redacted, err := scanner.Redact([]byte(strings.Join(paths, "\n")))
	clean := strings.Split(string(redacted), "\n")
	return slices.DeleteFunc(paths, func(p string) bool { return !slices.Contains(clean, p) }), err
}

// everywhere reports whether any lane may touch a path, so that it relates none to another.
func everywhere(p string) bool {
	return strings.Trim(p, "*/.") == "" || strings.HasPrefix(p, protocol.DraftsDir)
}

var globEscaper = strings.NewReplacer("[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)

// readings returns a path as a glob and as a file's name, for files such as app/[id]/page.tsx.
func readings(p string) []string {
	if everywhere(p) {
		return nil
	}
	return slices.Compact([]string{p, globEscaper.Replace(p)})
}
