//go:build e2e

package e2e

import (
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
)

func TestAgentsAndChecksGetARealCheckout(t *testing.T) {
	w := fixture.New(t)
	repo := w.Repository(fixture.Files{"LICENSE": "Ours.\n"})
	repo.Git("tag", "--annotate", "--message=Release 1", "v1", "main")
	repo.Git("tag", "unreleased", repo.Commit("other", fixture.Files{"other.txt": "other\n"}))
	repo.Commit("main", fixture.Files{"version": "2\n"})
	// A forbidden path makes the agent's checkout another user's.
	const real = `
		git() { env -i /usr/bin/git "$@"; }
		test "$(git describe --abbrev=0 origin/main) $(git tag)" = "v1 v1"
		test "$(git rev-list --count origin/HEAD)" = 2
		git blame LICENSE | grep -q "^^$(git rev-parse --short=7 'v1^{commit}')"
		test -z "$(git status --short)"
		`
	lane := repo.Contract().Forbid(v1alpha1.ForbidRule{Paths: []v1alpha1.Glob{"LICENSE"}, Reason: "It is ours."}).
		Agent(real+`git describe --abbrev=0 >described`).Check("history", real+`test -s described`).Apply().
		Lane("real").Create().AwaitPublished()
	fixture.Equal(t, "runs", lane.Runs(), "prepare agent verify publish")
	fixture.Equal(t, "described", lane.File("described"), "v1")
}

// Past 1 MiB, git sends a push as a stream of unknown length.
func TestALargePush(t *testing.T) {
	w := fixture.New(t)
	lane := w.Repository(readme).Contract().Agent(`head -c 5000000 /dev/urandom >data`).Apply().Lane("large").Create().AwaitPublished()
	fixture.Equal(t, "runs", lane.Runs(), "prepare agent verify publish")
}
