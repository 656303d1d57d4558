package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// usageLine leaves out what was not spent.
func usageLine(u v1alpha1.Usage) string {
	var parts []string
	if u.Seconds > 0 {
		parts = append(parts, (time.Duration(u.Seconds)*time.Second).String()+" of running time")
	}
	if u.Requests > 0 {
		parts = append(parts, text.Count(int(u.Requests), "model request"))
	}
	if u.InputTokens > 0 || u.OutputTokens > 0 {
		cached := ""
		if u.CachedTokens > 0 {
			cached = fmt.Sprintf(" (%d cached)", u.CachedTokens)
		}
		parts = append(parts, fmt.Sprintf("%s in%s, %d out", text.Count(int(u.InputTokens), "token"), cached, u.OutputTokens))
	}
	if u.Cost != "" {
		parts = append(parts, "cost "+string(u.Cost))
	}
	return strings.Join(parts, ", ")
}

// tally lists the most frequent first.
func tally(p *page, title, column string, t v1alpha1.Tally) {
	if t.Total == 0 {
		return
	}
	rows, unnamed := [][]cell{header("COUNT", column)}, t.Total
	for _, item := range slices.SortedStableFunc(slices.Values(t.Items), func(a, b v1alpha1.Tallied) int { return cmp.Compare(b.Count, a.Count) }) {
		rows = append(rows, []cell{plain(strconv.FormatInt(item.Count, 10)), plain(item.Name)})
		unnamed -= item.Count
	}
	if unnamed > 0 {
		rows = append(rows, []cell{plain(strconv.FormatInt(unnamed, 10)), {"(others)", faint}})
	}
	p.heading(fmt.Sprintf("%s (%d)", title, t.Total))
	p.table("  ", rows)
}
