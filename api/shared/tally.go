package shared

import "slices"

// MaxTallied is how many different things a Tally names.
const MaxTallied = 16

// Tally counts refusals, by rule or by destination.
type Tally struct {
	// Total counts all refusals, including those that items leaves out.
	// +optional
	Total int64 `json:"total,omitempty"`

	// Items counts the refusals of the first 16 rules or destinations.
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	Items []Tallied `json:"items,omitempty"`
}

// Tallied is the count for one rule or destination.
type Tallied struct {
	// Name of the rule, or the destination as HOST:PORT.
	// +kubebuilder:validation:MaxLength=320
	Name string `json:"name"`

	// Count is the number of refusals.
	Count int64 `json:"count"`
}

// Add returns the tally with n more of name.
func (t Tally) Add(name string, n int64) Tally {
	t.Total, t.Items = t.Total+n, slices.Clone(t.Items)
	if i := slices.IndexFunc(t.Items, func(item Tallied) bool { return item.Name == name }); i >= 0 {
		t.Items[i].Count += n
	} else if len(t.Items) < MaxTallied {
		t.Items = append(t.Items, Tallied{Name: name, Count: n})
	}
	return t
}
