package selection

import (
	"context"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/codeowners"
)

// maxCodeOwners is the size past which GitHub ignores the file.
const maxCodeOwners = 3 << 20

// ownersFiles reads CODEOWNERS files as the base's forge does.
type ownersFiles struct {
	*reader
	atBase map[string]git.Entry
	signs  codeowners.Signs
}

// ownership finds the changed files' owners at the base, where the change cannot have chosen them.
func ownership(ctx context.Context, repo *git.Repo, r *reader, base string, changes []git.Change) (Ownership, error) {
	files := ownersFiles{reader: r, atBase: map[string]git.Entry{}}
	if err := repo.EachFile(ctx, base, func(f git.File) {
		if files.signs.See(f.Path); slices.Contains(codeowners.Paths, f.Path) {
			files.atBase[f.Path] = f.Entry
		}
	}); err != nil {
		return Ownership{}, err
	}
	var o Ownership
	if i := slices.IndexFunc(codeowners.Paths, func(name string) bool { return !files.atBase[name].Absent() }); i >= 0 {
		name := codeowners.Paths[i]
		if file, err := files.parse(name, files.atBase[name]); err != nil {
			o.Unreadable = "the base's " + unreadable(name, err)
		} else {
			o = owned(file, changes)
		}
	}
	o.Changed = files.reowned(changes)
	return o, nil
}

func owned(file codeowners.File, changes []git.Change) Ownership {
	o := Ownership{Owners: map[string][]string{}}
	// given counts, for each section, the paths that it gives each list of owners.
	given := make([]map[string]int, len(file.Sections))
	for i, section := range file.Sections {
		given[i] = map[string]int{}
		for _, c := range changes {
			if rule := section.Match(c.Path); rule != nil && len(rule.Owners) > 0 {
				o.Owners[c.Path] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(o.Owners[c.Path], rule.Owners))))
				given[i][strings.Join(rule.Owners, " ")]++
			}
		}
	}
	var particular []string
	for _, lists := range given {
		for list, paths := range lists {
			if paths == len(o.Owners) {
				o.Blanket = append(o.Blanket, strings.Fields(list)...)
			} else {
				particular = append(particular, strings.Fields(list)...)
			}
		}
	}
	o.Blanket = slices.DeleteFunc(o.Blanket, func(owner string) bool { return slices.Contains(particular, owner) })
	return o
}

// reowned says how a change alters who owns what. Even an empty file does that by
// coming or going, because it hides those after it.
func (f ownersFiles) reowned(changes []git.Change) string {
	for _, c := range changes {
		if !slices.Contains(codeowners.Paths, c.Path) || !rewritten(c) {
			continue
		}
		if status(c) != Modified {
			return c.Path + " is " + status(c)
		}
		before, err := f.parse(c.Path, c.Old)
		if err != nil {
			return "the base's " + unreadable(c.Path, err)
		}
		after, err := f.parse(c.Path, c.New)
		if err != nil {
			return unreadable(c.Path, err)
		}
		if !before.Equal(after) {
			return "the rules in " + c.Path + " change"
		}
	}
	return ""
}

func (f ownersFiles) parse(name string, e git.Entry) (codeowners.File, error) {
	data, err := f.read(e, maxCodeOwners)
	return codeowners.Parse(name, decode(data), f.signs), err
}
