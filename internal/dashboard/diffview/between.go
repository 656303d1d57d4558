package diffview

import (
	"cmp"
	"slices"
)

// origin is the file of the base that a change starts from, or else the file that it creates.
type origin struct {
	path    string
	created bool
}

func (c Change) origin() origin {
	return origin{path: cmp.Or(c.Old.Path, c.New.Path), created: c.Old.Path == ""}
}

// Between gives what leads from one revision to another, from their patches
// against the same base. It needs no more of the base than the patches quote.
func Between(earlier, later []Change) ([]Change, error) {
	pairs := map[origin]*[2]Change{}
	for side, changes := range [][]Change{earlier, later} {
		for _, c := range changes {
			if pairs[c.origin()] == nil {
				untouched := Change{Old: c.Old, New: c.Old}
				pairs[c.origin()] = &[2]Change{untouched, untouched}
			}
			pairs[c.origin()][side] = c
		}
	}
	var all []Change
	for _, pair := range pairs {
		c, err := between(pair[0], pair[1])
		if err != nil {
			return nil, err
		}
		if c.Old != c.New || len(c.Hunks) > 0 || c.Blob != "" {
			all = append(all, c)
		}
	}
	slices.SortFunc(all, func(a, b Change) int {
		return cmp.Or(cmp.Compare(a.Path(), b.Path()), cmp.Compare(a.New.Path, b.New.Path), cmp.Compare(a.Old.Path, b.Old.Path))
	})
	return all, nil
}

func between(earlier, later Change) (c Change, err error) {
	base := cmp.Or(earlier.Old.Mode, later.Old.Mode)
	result := func(of Change) Entry {
		if of.New.Path != "" {
			of.New.Mode = cmp.Or(of.New.Mode, base)
		}
		return of.New
	}
	c = Change{Old: result(earlier), New: result(later)}
	switch {
	case earlier.Blob == "" && later.Blob == "":
		c.Hunks, err = hunksBetween(earlier.Hunks, later.Hunks)
	case earlier.Blob == later.Blob:
	case len(later.Hunks) > 0:
		c.Hunks, c.Caveat = later.Hunks, "This file was binary in the earlier revision, so it is compared with the base."
	case later.Blob == "" && later.New.Path != "" && later.Old.Path != "":
		c.Blob, c.Caveat = earlier.Blob, "Its content is that of the base again."
	default:
		c.Blob, c.Size = cmp.Or(later.Blob, earlier.Blob), later.Size
	}
	return c, err
}
