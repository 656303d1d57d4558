package cli

import (
	"fmt"
	"strconv"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

func tally(p *page, title, column string, t v1alpha1.Tally) {
	if t.Total == 0 {
		return
	}
	rows := [][]cell{header("COUNT", column)}
	for i, r := range view.Refusals(t, nil) {
		name := plain(r.Name)
		if i == len(t.Items) { // those that the tally does not name
			name.style = faint
		}
		rows = append(rows, []cell{plain(strconv.FormatInt(r.Count, 10)), name})
	}
	p.heading(fmt.Sprintf("%s (%d)", title, t.Total))
	p.table("  ", rows)
}
