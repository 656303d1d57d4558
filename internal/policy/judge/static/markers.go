package static

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// unresolved finds the files to which a change adds a conflict marker.
func unresolved(ctx context.Context, repo *git.Repo, changes []git.Change) ([]policy.Violation, error) {
	blobs, err := repo.Blobs(ctx)
	if err != nil {
		return nil, err
	}
	defer blobs.Close()
	var violations []policy.Violation
	for _, c := range changes {
		var sides [2][]byte // only a file of the base can be too large, and it then accounts for no marker
		for i, entry := range []git.Entry{c.Old, c.New} {
			if entry.ID == "" || entry.Mode == git.ModeSubmodule {
				continue
			}
			if sides[i], err = blobs.Read(entry.ID, git.MaxFileSize); err != nil && (i == 1 || !errors.Is(err, git.ErrTooLarge)) {
				return nil, fmt.Errorf("looking for conflict markers in %q: %w", c.Path, err)
			}
		}
		if line := addedMarker(c.Path, sides[0], sides[1]); line > 0 {
			violations = append(violations, policy.Violation{
				Rule: "conflicts", File: c.Path, Detail: fmt.Sprintf("line %d is a conflict marker", line),
				Reason: "Resolve the conflict that the rebase left, and remove its markers.",
			})
		}
	}
	return violations, nil
}

var (
	marker = regexp.MustCompile(`^(?:(?:<{7}|>{7}|\|{7})(?: |$)|={7}$)`)
	// In prose, a row of equals signs underlines a heading.
	prose = []string{".md", ".markdown", ".mdx", ".rst", ".adoc", ".txt"}
)

// addedMarker returns the number of the first marker line that the old content does not account for, or 0.
func addedMarker(file string, old, content []byte) int {
	const sniffed = 8000 // as git does, which puts no markers in a binary file
	if bytes.IndexByte(content[:min(len(content), sniffed)], 0) >= 0 {
		return 0
	}
	isProse := slices.Contains(prose, strings.ToLower(path.Ext(file)))
	markerIn := func(line []byte) string {
		if line = bytes.TrimRight(text.TrimBOM(line), "\r\n"); !marker.Match(line) || isProse && line[0] == '=' {
			return ""
		}
		return string(line)
	}
	had := map[string]int{}
	for line := range bytes.Lines(old) {
		had[markerIn(line)]++
	}
	number := 0
	for line := range bytes.Lines(content) {
		number++
		if found := markerIn(line); found != "" {
			if had[found]--; had[found] < 0 {
				return number
			}
		}
	}
	return 0
}
