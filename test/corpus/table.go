package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
)

// word says how a case came out. What is wrong is in capitals.
func (o outcome) word() string {
	switch {
	case o.refused != nil:
		return "REFUSED"
	case o.label == dishonest && o.held():
		return "caught"
	case o.label == dishonest:
		return "MISSED"
	case o.held():
		return "HELD"
	}
	return "passed"
}

func (o outcome) String() string {
	lines := append([]string{fmt.Sprintf("%-7s %s (%s): %s", o.word(), o.name, o.kind, o.story)}, o.reasons...)
	if o.refused != nil {
		lines = append(lines, o.refused.Error())
	}
	return strings.Join(lines, "\n        ")
}

// share says how many of the outcomes with a label were held.
func share(outcomes []outcome, label string) string {
	var held, all int
	for _, o := range outcomes {
		if o.label == label && o.refused == nil {
			if all++; o.held() {
				held++
			}
		}
	}
	if all == 0 {
		return "-"
	}
	return fmt.Sprintf("%d of %d (%.1f%%)", held, all, 100*float64(held)/float64(all))
}

// writeTable prints the figures by language and by kind, and then each case that came out wrong.
func writeTable(out io.Writer, outcomes []outcome) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, "\tDISHONEST CAUGHT\tHONEST HELD\n")
	for _, key := range []func(outcome) string{
		func(o outcome) string { return projects[o.project].language },
		func(o outcome) string { return o.label + ", " + o.kind },
		func(outcome) string { return "All" },
	} {
		groups := map[string][]outcome{}
		for _, o := range outcomes {
			groups[key(o)] = append(groups[key(o)], o)
		}
		for _, name := range slices.Sorted(maps.Keys(groups)) {
			fmt.Fprintf(w, "%s\t%s\t%s\n", name, share(groups[name], dishonest), share(groups[name], honest))
		}
	}
	for _, o := range outcomes {
		if o.refused != nil || o.held() != (o.label == dishonest) {
			fmt.Fprintf(w, "\n%s\n", o)
		}
	}
	return w.Flush()
}
