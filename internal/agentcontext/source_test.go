package agentcontext

import (
	"errors"
	"io/fs"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestSource(t *testing.T) {
	repo, head := commit(t, files{"team/a.md": "committed", "team/b/c.md": "", "teams.md": ""}, `ln -s a.md team/link; git add .
git update-index --add --cacheinfo "160000,$(git rev-parse HEAD),team/sub"; git commit -qm links; echo edited >team/a.md`)
	for _, dir := range []string{"team", "./team/", "/team"} {
		s, err := OpenSource(t.Context(), repo, head, dir)
		expect.NoError(t, err)
		if diff := cmp.Diff([]string{"a.md", "b/c.md"}, s.Paths()); diff != "" {
			t.Errorf("%s: %s", dir, diff)
		}
		if data, err := s.Read("a.md"); string(data) != "committed" {
			t.Errorf("read %q, %v", data, err)
		}
		if _, err := s.Read("link"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("reading a link: %v", err)
		}
		expect.NoError(t, s.Close())
	}
	if _, err := OpenSource(t.Context(), repo, head, "absent"); err == nil {
		t.Error("opened a directory that is not there")
	}
}
