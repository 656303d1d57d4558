package cli

import (
	"fmt"
	"strconv"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

func tally(p *terminal.Page, title, column string, t v1alpha1.Tally) {
	if t.Total == 0 {
		return
	}
	rows := [][]terminal.Cell{terminal.Header("COUNT", column)}
	for i, r := range view.Refusals(t, nil) {
		name := terminal.Plain(r.Name)
		if i == len(t.Items) { // those that the tally does not name
			name.Style = terminal.Faint
		}
		rows = append(rows, []terminal.Cell{terminal.Plain(strconv.FormatInt(r.Count, 10)), name})
	}
	p.Heading(fmt.Sprintf("%s (%d)", title, t.Total))
	p.Table("  ", rows)
}
