package forge

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestConditionalListing(t *testing.T) {
	s := newGitHubStage(t)
	a := connect(t, s.config()).api.conditional()
	// read gives how many comments there are, and how many requests were answered in full.
	read := func() [2]int {
		before := s.forge.GitHubUsage().REST
		a.cache.sweep()
		all := expect.Must(list[githubNote](t.Context(), a, a.site.resource()+"/issues/1/comments", map[string][]string{"per_page": {"2"}}))
		return [2]int{len(all), s.forge.GitHubUsage().REST - before}
	}
	s.say("ann", "one")
	s.say("ann", "two")
	expect.Equal(t, "at first", read(), [2]int{2, 2})
	expect.Equal(t, "with no change", read(), [2]int{2, 0})
	s.say("ann", "three")
	expect.Equal(t, "with more after a full page", read(), [2]int{3, 1})
	a.cache.sweep()
	expect.Equal(t, "once forgotten", read(), [2]int{3, 2})
}
