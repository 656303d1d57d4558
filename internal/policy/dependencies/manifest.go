// Package dependencies lists the packages that a manifest or lockfile depends on.
//
// The author of a file is untrusted. Nothing is run or fetched, work is linear
// in the file's size, and what cannot be understood is an error or a doubt, because
// an empty result would let a forbidden package through.
package dependencies

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// MaxSize is the size in bytes of the largest file that Read reads.
const MaxSize = 64 << 20

const (
	maxDepth  = 100
	maxValues = 4_000_000
	maxDoubts = 10_000
	// maxCompared is the size up to which a file that does not parse is searched for versions.
	maxCompared = 1 << 20
	maxName     = 512
)

var (
	errTooDeep     = fmt.Errorf("nested more than %d levels deep; flatten it", maxDepth)
	errTooDoubtful = fmt.Errorf("has more than %d places whose packages cannot be told; write the names out", maxDoubts)
	errTooMany     = fmt.Errorf("holds more than %d values; split it", maxValues)
)

// Recognized reports whether the file at this slash-separated path is a manifest or a lockfile.
func Recognized(path string) bool {
	f := formatOf(path)
	return f != unknownFormat && f.traits&settings == 0
}

// IsLockfile reports whether a file records what a package manager resolved, not what people asked for.
func IsLockfile(path string) bool { return formatOf(path).traits&lockfile != 0 }

// EcosystemOf is empty for a file that Read does not know.
func EcosystemOf(path string) Ecosystem { return formatOf(path).ecosystem }

// SharesVariables reports whether a file can have Defines or Reads. It need not be a manifest.
func SharesVariables(path string) bool { return formatOf(path).traits&(settings|usesVariables) != 0 }

// MayInclude reports whether a file can have Inputs.
func MayInclude(path string) bool { return formatOf(path).traits&includes != 0 }

// Parse returns the dependencies that can be told of a file that parses.
func Parse(path string, data []byte) ([]Dependency, error) {
	found := Read(path, data)
	if found.Err != nil {
		return nil, found.Err
	}
	return found.Dependencies, nil
}

// Read reads a file, whose path is relative to the repository's root.
func Read(path string, data []byte) Contents { return read(formatOf(path), path, data) }

func read(f *format, path string, data []byte) Contents {
	c := newCollector(path, f.ecosystem)
	switch {
	case f == unknownFormat:
		c.failf(0, "not a known manifest or lockfile")
	case len(data) > MaxSize:
		c.failf(0, "larger than %d MiB; split it", MaxSize>>20)
	case f.traits&raw != 0:
		c.source = string(data)
	default:
		c.source, c.err = decodeText(data)
	}
	if c.err == nil {
		f.parse(c, c.source)
	}
	if c.err != nil {
		whole := Doubt{Why: "cannot be read: " + c.err.Error(), Key: keyOf(c.source), Text: c.source}
		return Contents{Err: c.err, Doubts: []Doubt{whole}}
	}
	for _, name := range slices.Sorted(maps.Keys(c.names)) {
		c.Dependencies = append(c.Dependencies, Dependency{Ecosystem: f.ecosystem, Name: name})
	}
	return c.Contents
}

// decodeText returns UTF-8 with no byte order mark and LF line ends, and beside an error what is left of it.
func decodeText(data []byte) (string, error) {
	content := text.LF(text.Valid(text.Decode(data)))
	if strings.ContainsRune(content, 0) {
		return strings.ReplaceAll(content, "\x00", ""), errors.New("contains NUL bytes; save it as UTF-8 text")
	}
	return content, nil
}
