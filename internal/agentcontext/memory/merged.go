package memory

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Bounds on what is kept of merged code, in bytes. With the brief, it fits in what a prompt shows of one memory.
const (
	maxNames   = 200
	maxExcerpt = 600
)

// Bounds on what is read of a patch. A file with more is most likely generated.
const (
	maxFiles    = 128
	maxFileSize = 64 << 10
	maxLineSize = 4 << 10
)

// File is what a patch shows of a text file's new version.
type File struct {
	Path string
	// Lines start with + if they were added, and else with a space.
	Lines []string
}

// ChangedFiles reads a git patch. It leaves out a file that is too large rather than
// cut it, since half a secret is not recognised.
func ChangedFiles(patch io.Reader) ([]File, error) {
	var (
		files  []File
		file   File
		size   int
		inHunk bool
	)
	flush := func() {
		if len(file.Lines) > 0 && size <= maxFileSize && !everywhere(file.Path) {
			files = append(files, file)
		}
		file, size, inHunk = File{}, 0, false
	}
	lines := bufio.NewReaderSize(patch, maxLineSize)
	for continued := false; len(files) < maxFiles; {
		data, more, err := lines.ReadLine()
		if errors.Is(err, io.EOF) {
			flush()
			break
		}
		if err != nil {
			return nil, err
		}
		switch line := string(data); {
		case continued:
		case strings.HasPrefix(line, "diff --git "):
			flush()
			file.Path = pathInHeader(line)
		case more:
			size += maxFileSize + 1
		case strings.HasPrefix(line, "@@ "):
			inHunk = true
		case !inHunk:
			file.Path = cmp.Or(pathInHeader(line), file.Path) // a rename names its target last
		case strings.HasPrefix(line, "+"), strings.HasPrefix(line, " "):
			if size += len(line); size <= maxFileSize {
				file.Lines = append(file.Lines, line)
			}
		}
		continued = more
	}
	return files, nil
}

// definition captures the name that a line defines, in the languages that have a keyword for that.
var definition = regexp.MustCompile(`^\s*(?:(?:export|default|pub(?:\(\w+\))?|public|private|protected|internal|static|final|abstract|async|data|sealed)\s+)*` +
	`(?:(?:func(?:\s*\([^)]*\))?|function\*?|fun|fn|def|class|interface|struct|enum|trait|type)\s+(?:self\.)?([\pL_$][\pL\d_$]*))|^(?:export\s+|pub\s+)?const\s+([\pL_$][\pL\d_$]*)`)

var (
	testFile  = regexp.MustCompile(`(?i:(?:^|[/_.-])(?:tests?|specs?|testdata)[/_.-])|Tests?\.`)
	proseFile = regexp.MustCompile(`(?i)\.(?:md|mdx|rst|txt|adoc)$`)
)

// addition is the lines that were added to a file, from its first definition on if it has one.
type addition struct {
	path         string
	lines, names []string
}

// rank puts first what says most about a change.
func (a addition) rank() (n int) {
	if testFile.MatchString(a.path) {
		n += 2
	}
	if len(a.names) == 0 {
		n++
	}
	return n
}

// additionOf scans the added lines with those around them, which may be what shows them to be a secret.
func additionOf(file File, scanner Redactor) (addition, error) {
	a, content := addition{path: file.Path}, []string{file.Path}
	for _, line := range file.Lines {
		content = append(content, line[1:])
	}
	redacted, err := scanner.Redact([]byte(strings.Join(content, "\n")))
	clean := strings.Split(string(redacted), "\n")
	if err != nil || len(clean) != len(content) || clean[0] != text.Line(file.Path, maxPathSize) {
		return a, err
	}
	for i, line := range clean[1:] {
		if line = text.Printable(text.TrimBOM(strings.TrimRight(line, " \t\r"))); file.Lines[i][0] != '+' || line == "" {
			continue
		}
		if match := definition.FindStringSubmatch(line); match != nil && !proseFile.MatchString(a.path) {
			if len(a.names) == 0 {
				a.lines = nil
			}
			a.names = append(a.names, match[1]+match[2])
		}
		a.lines = append(a.lines, line)
	}
	return a, nil
}

// summarise returns the names that a change defines, and the start of what it added to its two most telling files.
func summarise(files []File, scanner Redactor) (names, excerpt string, err error) {
	var added []addition
	for _, file := range files {
		a, err := additionOf(file, scanner)
		if err != nil {
			return "", "", err
		}
		if len(a.lines) > 0 {
			added = append(added, a)
		}
	}
	slices.SortStableFunc(added, func(a, b addition) int { return a.rank() - b.rank() })
	var defined, shown []string
	for i, a := range added {
		for _, name := range a.names {
			if !slices.Contains(defined, name) && len(strings.Join(append(defined, name), ", ")) <= maxNames {
				defined = append(defined, name)
			}
		}
		if i < 2 {
			shown = append(shown, text.Head(a.path+":\n+"+strings.Join(a.lines, "\n+"), maxExcerpt/min(len(added), 2)))
		}
	}
	return strings.Join(defined, ", "), strings.Join(shown, "\n"), nil
}
