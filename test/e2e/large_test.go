//go:build e2e

package e2e

import (
	"fmt"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// test/bench has the same at fifty times the size.
func TestALargeChangeWithSubmodulesLeavesSmallRecords(t *testing.T) {
	const files = 2000
	fixture.New(t).LargeLane(files).Create().AwaitLargePublished(files)
}

func TestAChangePastALimitIsRefusedWithAdvice(t *testing.T) {
	repo := fixture.New(t).Repository(readme)
	repo.Crowd("crowded", git.MaxChangedFiles+1)
	contract := repo.Contract().Agent(fmt.Sprintf(`
		if [ "$LANE_ATTEMPT" = 1 ]; then truncate -s %d huge; else cp "$LANE_PROMPT_FILE" told.txt; fi`, git.MaxFileSize+1)).Apply()
	agent, person := contract.Lane("agent").Create(), contract.Lane("person").Brief("").Head("crowded").Create()

	person.AwaitBlocked("ChangeTooLarge", "50001 files are new or changed, and the limit is 50000", "split the work")
	expect.Contains(t, agent.AwaitPublished().File("told.txt"), `"huge" is larger than the limit of 100 MiB`, ".gitignore")
}
