package publish

import (
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git/forge/inert"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// maxFollowUps is the bytes that the briefs after the first may take together.
const maxFollowUps = 6 << 10

// story is the sections of a pull request's body that tell of other lanes. It goes before the lane's own brief.
func story(s protocol.Story) string {
	var b strings.Builder
	if len(s.StandsOn) > 0 {
		b.WriteString("\n### Stands on\n\nThis branch also holds work that was unmerged, and that its own lane verified. Merge that first.\n\n")
	}
	for _, f := range s.StandsOn {
		fmt.Fprintf(&b, "- Lane %s: commit %s on %s", inert.Span(f.Lane, 64), f.Commit, inert.Span(f.Branch, 255))
		if f.PullRequest != 0 {
			fmt.Fprintf(&b, ", pull request %d", f.PullRequest)
		}
		b.WriteString("\n")
	}
	for i, earlier := range s.Earlier {
		title, room := "Original brief", maxBrief
		if i > 0 {
			title, room = "Follow-up", maxFollowUps/(len(s.Earlier)-1)
		}
		fmt.Fprintf(&b, "\n### %s, of lane %s\n\n%s", title, inert.Span(earlier.Lane, 64), inert.Block(earlier.Text, room))
		if i == 0 && s.Omitted > 0 {
			fmt.Fprintf(&b, "\nOnly the commits tell of the next %s.\n", text.Count(s.Omitted, "follow-up"))
		}
	}
	return b.String()
}
