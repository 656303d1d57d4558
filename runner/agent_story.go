package runner

import (
	"context"
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// story starts the prompt of a lane that goes on from others, with what each was asked and what it reported.
func (w *warden) story(ctx context.Context) (string, error) {
	var b strings.Builder
	for _, chapter := range w.Agent.Story {
		b.WriteString(chapter.Text + "\n")
		if chapter.Report == nil {
			continue
		}
		report, err := w.readEarlier(ctx, *chapter.Report)
		if err != nil {
			return "", fmt.Errorf("fetching the report of an earlier lane: %w", err)
		}
		fmt.Fprintf(&b, "Its agent reported:\n\n%s\n", quoteReport(report))
	}
	return b.String(), nil
}

// redactStory keeps out of a pull request what earlier lanes were asked, and no scan has seen.
func (j *job) redactStory(s *protocol.Story) {
	for i := range s.Earlier {
		s.Earlier[i].Text = j.redactString(s.Earlier[i].Text)
	}
}
