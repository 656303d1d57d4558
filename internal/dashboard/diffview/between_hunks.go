package diffview

import (
	"bytes"
	"errors"
	"maps"
	"slices"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
	"github.com/rogpeppe/go-internal/diff"
)

var errOtherBase = errors.New("the two patches are not against the same base")

// hunksBetween compares the results of two edits of one file. Outside their
// hunks both equal the base, so each stretch that hunks cover is compared alone.
func hunksBetween(earlier, later []*gitdiff.TextFragment) ([]*gitdiff.TextFragment, error) {
	base, err := quoted(slices.Concat(earlier, later))
	if err != nil {
		return nil, err
	}
	var (
		all      []*gitdiff.TextFragment
		from, to = editor{hunks: earlier}, editor{hunks: later}
	)
	for _, s := range stretches(base) {
		oldShift, newShift := s.first-1+from.grown, s.first-1+to.grown
		files, _, err := gitdiff.Parse(bytes.NewReader(diff.Diff("file", from.apply(base, s), "file", to.apply(base, s))))
		if err != nil {
			return nil, err
		}
		for _, f := range files {
			for _, h := range f.TextFragments {
				h.OldPosition, h.NewPosition = h.OldPosition+oldShift, h.NewPosition+newShift
				all = append(all, h)
			}
		}
	}
	return all, nil
}

// quoted gives the lines of the base that hunks show, by number.
func quoted(hunks []*gitdiff.TextFragment) (map[int64]string, error) {
	base := map[int64]string{}
	for _, h := range hunks {
		number := h.OldPosition
		for _, line := range h.Lines {
			if !line.Old() {
				continue
			}
			if known, ok := base[number]; ok && known != line.Line {
				return nil, errOtherBase
			}
			base[number] = line.Line
			number++
		}
	}
	return base, nil
}

// stretch is the lines of the base from first up to, but without, end.
type stretch struct{ first, end int64 }

func stretches(base map[int64]string) (all []stretch) {
	if len(base) == 0 {
		return []stretch{{1, 1}} // an empty or a new file
	}
	for _, number := range slices.Sorted(maps.Keys(base)) {
		if len(all) == 0 || all[len(all)-1].end != number {
			all = append(all, stretch{first: number})
		}
		all[len(all)-1].end = number + 1
	}
	return all
}

// editor applies a file's hunks, one stretch after another.
type editor struct {
	hunks []*gitdiff.TextFragment
	// grown is how many lines the hunks so far have added, less those deleted.
	grown int64
}

func (e *editor) apply(base map[int64]string, s stretch) (result []byte) {
	number := s.first
	copyUpTo := func(end int64) {
		for ; number < end; number++ {
			result = append(result, base[number]...)
		}
	}
	for ; len(e.hunks) > 0 && e.hunks[0].OldPosition < s.end; e.hunks = e.hunks[1:] {
		h := e.hunks[0]
		copyUpTo(h.OldPosition)
		for _, line := range h.Lines {
			if line.New() {
				result = append(result, line.Line...)
			}
		}
		number, e.grown = number+h.OldLines, e.grown+h.NewLines-h.OldLines
	}
	copyUpTo(s.end)
	return result
}
