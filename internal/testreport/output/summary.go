package output

import (
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// ScreenLines is how many lines of detail a summary has room for.
const ScreenLines = 30

// Summary tells one step's result in one screen.
type Summary struct {
	// Steps is 0 for a run that is not one of several.
	Step, Steps int
	Name        string
	Passed      bool
	// Story completes a sentence that starts with Name.
	Story string
	// Detail and FullLog are shown for a failure.
	Detail, FullLog string
	// Finding follows the headline of a pass that a person must look at.
	Finding string
}

func (s Summary) String() string {
	verdict := "Failed"
	if s.Passed {
		verdict = "Passed"
	}
	if s.Steps > 0 {
		verdict = fmt.Sprintf("Step %d of %d %s", s.Step, s.Steps, strings.ToLower(verdict))
	}
	head := text.Line(fmt.Sprintf("%s: %s %s.", verdict, s.Name, s.Story), 512)
	if s.Passed {
		if s.Detail, s.FullLog = s.Finding, ""; s.Finding == "" {
			return head
		}
	}
	foot := ""
	if s.FullLog != "" {
		foot = "\n\nFull log: " + s.FullLog
	}
	if s.Detail == "" {
		return head + foot
	}
	return head + "\n\n" + text.Head(strings.TrimRight(s.Detail, "\n"), protocol.MaxSummarySize-len(head)-len(foot)-2) + foot
}
