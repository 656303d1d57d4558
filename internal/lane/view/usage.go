package view

import (
	"fmt"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// UsageLine leaves out what was not spent.
func UsageLine(u v1alpha1.Usage) string {
	var parts []string
	if u.Seconds > 0 {
		parts = append(parts, runningTime(u))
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

// CostSentence is what a pull request says that its lane spent.
func CostSentence(attempts int32, u v1alpha1.Usage) string {
	parts := []string{text.Count(int(attempts), "attempt"), runningTime(u)}
	if u.Requests > 0 {
		parts = append(parts, text.Count(int(u.Requests), "model request"), fmt.Sprintf("%d tokens in and %d out", u.InputTokens, u.OutputTokens))
	}
	if u.Cost.Micros() > 0 {
		parts = append(parts, string(u.Cost)+" at the contract's prices")
	}
	return strings.Join(parts, ", ") + "."
}

func runningTime(u v1alpha1.Usage) string {
	return fmt.Sprint(time.Duration(u.Seconds)*time.Second, " of running time")
}

// Span is exact to the second below an hour, and to the minute above.
func Span(d time.Duration) string {
	large, small, units := int(d.Minutes()), int(d.Seconds())%60, "ms"
	if d >= time.Hour {
		large, small, units = int(d.Hours()), int(d.Minutes())%60, "hm"
	}
	switch {
	case large == 0:
		return fmt.Sprintf("%d%c", small, units[1])
	case small == 0:
		return fmt.Sprintf("%d%c", large, units[0])
	}
	return fmt.Sprintf("%d%c %d%c", large, units[0], small, units[1])
}
