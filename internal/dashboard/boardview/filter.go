package boardview

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// maxSearch bounds the work that one request can ask for.
const maxSearch = 256

// Filter chooses lanes. It lives in the board's address.
type Filter struct {
	// Search has words that must all be found, and label selectors such as team=shop.
	Search    string
	Workspace string
	Phases    []v1alpha1.Phase
	// Review keeps the lanes that the viewer may sign off.
	Review bool
	// All lifts ColumnLimit.
	All bool
}

// ParseFilter reads the query of an address.
func ParseFilter(query url.Values) (Filter, error) {
	f := Filter{Search: query.Get("q"), Workspace: query.Get("workspace"), Review: query.Get("view") == "review", All: query.Has("all")}
	for _, phase := range query["phase"] {
		if !slices.Contains(view.Phases, v1alpha1.Phase(phase)) {
			return f, fmt.Errorf("phase takes %s, not %q", strings.Join(v1alpha1.Strings(view.Phases), ", "), phase)
		}
		f.Phases = append(f.Phases, v1alpha1.Phase(phase))
	}
	switch {
	case query.Get("view") != "" && !f.Review:
		return f, fmt.Errorf("view takes review, not %q", query.Get("view"))
	case len([]rune(f.Search)) > maxSearch:
		return f, fmt.Errorf("a search takes at most %d characters", maxSearch)
	}
	return f, nil
}

// Route is the board with this filter.
func (f Filter) Route() string {
	query := url.Values{"phase": v1alpha1.Strings(f.Phases)}
	set := func(wanted bool, key, value string) {
		if wanted {
			query.Set(key, value)
		}
	}
	set(f.Search != "", "q", f.Search)
	set(f.Workspace != "", "workspace", f.Workspace)
	set(f.Review, "view", "review")
	set(f.All, "all", "1")
	return strings.TrimSuffix("/?"+query.Encode(), "?")
}

// Narrows reports whether the filter leaves out lanes of its view.
func (f Filter) Narrows() bool { return f.Search != "" || f.Workspace != "" || len(f.Phases) > 0 }

// Cleared is the same view with all its lanes.
func (f Filter) Cleared() Filter { return Filter{Review: f.Review} }

// whole shows all of one column, and no other.
func (f Filter) whole(column Column) Filter {
	if f.All = true; !f.Review {
		f.Phases = column.Phases
	}
	return f
}

// columns are those that hold a chosen phase, with only such phases.
func (f Filter) columns() (chosen []Column) {
	all := columns
	if f.Review {
		all = []Column{{Title: "Oldest first", Phases: []v1alpha1.Phase{v1alpha1.PhaseReviewing, v1alpha1.PhasePlanning}}}
	}
	for _, column := range all {
		column.Phases = slices.DeleteFunc(slices.Clone(column.Phases), func(p v1alpha1.Phase) bool {
			return len(f.Phases) > 0 && !slices.Contains(f.Phases, p)
		})
		if len(column.Phases) > 0 {
			chosen = append(chosen, column)
		}
	}
	return chosen
}

// matcher applies the workspace and the search. Without details only names are
// searched, or one could spell out a hidden brief by trying.
func (f Filter) matcher(details bool) func(*v1alpha1.AgentLane) bool {
	var words []string
	selector := labels.NewSelector()
	for word := range strings.FieldsSeq(f.Search) {
		if required, err := labels.ParseToRequirements(word); err == nil && details && strings.Contains(word, "=") {
			selector = selector.Add(required...)
		} else {
			words = append(words, strings.ToLower(word))
		}
	}
	return func(lane *v1alpha1.AgentLane) bool {
		if f.Workspace != "" && lane.Namespace != f.Workspace || !selector.Matches(labels.Set(lane.Labels)) {
			return false
		}
		text := lane.Namespace + "/" + lane.Name
		if details && len(words) > 0 {
			text = strings.ToLower(strings.Join([]string{text, view.Subject(lane.Spec), lane.Status.Repository, lane.Status.WaitingFor, lane.Spec.RequestedFor}, "\n"))
		}
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
}
