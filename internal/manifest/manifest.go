// Package manifest lists the packages that a manifest or lockfile depends on.
//
// The author of a file is untrusted. Nothing is run or fetched, work is linear
// in the file's size, and a file that cannot be understood is an error, because
// an empty result would let a forbidden package through.
package manifest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the size in bytes of the largest file that Parse reads.
const MaxSize = 64 << 20

const (
	maxDepth  = 100
	maxValues = 4_000_000
	maxName   = 512
)

var (
	errTooDeep = fmt.Errorf("nested more than %d levels deep; flatten it", maxDepth)
	errTooMany = fmt.Errorf("holds more than %d values; split it", maxValues)
)

// Recognized reports whether Parse reads the file at this slash-separated path.
func Recognized(path string) bool {
	return formatOf(path) != unknownFormat
}

// Parse returns the dependencies in a file, sorted and unique. The path is
// relative to the repository's root. An error names the cause and, where it is
// known, the line; it is one printable line and leaves the path to the caller.
func Parse(path string, data []byte) ([]Dependency, error) {
	read, ok := readers[formatOf(path)]
	if !ok {
		return nil, errors.New("not a known manifest or lockfile")
	}
	if len(data) > MaxSize {
		return nil, fmt.Errorf("larger than %d MiB; split it", MaxSize>>20)
	}
	text, err := decodeText(data)
	if err != nil {
		return nil, err
	}
	c := &collector{path: path, ecosystem: read.ecosystem, names: map[string]struct{}{}}
	read.parse(c, text)
	if c.err != nil {
		return nil, c.err
	}
	var deps []Dependency
	for _, name := range slices.Sorted(maps.Keys(c.names)) {
		deps = append(deps, Dependency{Ecosystem: read.ecosystem, Name: name})
	}
	return deps, nil
}

// decodeText returns UTF-8 with no byte order mark and LF line ends.
func decodeText(data []byte) (string, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return "", fmt.Errorf("cannot be decoded; save it as UTF-8: %w", err)
	}
	text := string(data)
	if strings.ContainsRune(text, 0) {
		return "", errors.New("contains NUL bytes; save it as UTF-8 text")
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), nil
}
