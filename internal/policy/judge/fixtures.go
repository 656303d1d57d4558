package judge

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/bar"
	"github.com/lanekeeper/lanekeeper/internal/policy/dependencies"
	"github.com/lanekeeper/lanekeeper/internal/policy/testfile"
)

// maxFixtureNames bounds the names that are searched for. Past it, a person judges.
const maxFixtureNames = 1000

// restoreFixtures adds to the trial the changed data files that lie anywhere, if the base's
// tests name them and its program does not. Expected output is often kept so.
func (b *Bar) restoreFixtures(ctx context.Context) error {
	byName := map[string][]git.Change{}
	for _, c := range b.change.Files {
		if name := path.Base(c.Path); !c.Old.Absent() && c.Old.ID != c.New.ID && mayBeFixture(c.Path) {
			byName[name] = append(byName[name], c)
		}
	}
	if len(byName) == 0 {
		return nil
	}
	if len(byName) > maxFixtureNames {
		what := fmt.Sprintf("the change alters data files of more than %d names, too many to tell which the tests read", maxFixtureNames)
		b.Moved = b.guarded(append(b.Moved, bar.Moved{Safeguard: bar.ChangedTests, What: what}))
		return nil
	}
	// Most repositories have far fewer tests than files, and most changes end here.
	named := map[string]bool{}
	err := b.source.repo.Mentions(ctx, b.base, slices.Collect(maps.Keys(byName)), []string{":(icase)*test*", ":(icase)*spec*", "*e2e*"}, func(file, name string) {
		if testfile.Is(file) {
			named[name] = true
		}
	})
	if err != nil || len(named) == 0 {
		return err
	}
	err = b.source.repo.Mentions(ctx, b.base, slices.Collect(maps.Keys(named)), nil, func(file, name string) {
		if testfile.Code(file) && !testfile.Supports(file) {
			delete(named, name)
		}
	})
	if err != nil || len(named) == 0 {
		return err
	}
	// The change's new tests may need the new data, so they go too.
	newTestsGo := len(b.tests.Restore) == 0
	for _, c := range b.change.Files {
		if slices.Contains(byName[path.Base(c.Path)], c) && named[path.Base(c.Path)] || newTestsGo && testfile.Supports(c.Path) {
			b.tests.Restore = append(b.tests.Restore, bar.Restored{Change: c})
		}
	}
	return nil
}

// mayBeFixture leaves out code, manifests, and names that tests use for files of their own making.
func mayBeFixture(file string) bool {
	name := strings.ToLower(path.Base(file))
	return path.Ext(name) != "" && name[0] != '.' && !strings.ContainsAny(name, "\r\n") && !strings.HasPrefix(name, "readme") && !strings.HasPrefix(name, "change") &&
		!testfile.Code(file) && !testfile.Supports(file) && !dependencies.Recognized(file) && !dependencies.IsLockfile(file)
}
