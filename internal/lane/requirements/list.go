package requirements

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// List is a revision's requirements, with where each stands. The lane shows it as status.requirements.
type List []v1alpha1.Requirement

// Test is a question about a requirement.
type Test = func(v1alpha1.Requirement) bool

// Proven reports whether every requirement that applies is met. An empty list proves nothing.
func (l List) Proven() bool { return len(l) > 0 && !l.Any(Unmet) }

// Proposable reports whether only sign-offs are missing. Under forge.until: Merged, that opens the pull request.
func (l List) Proposable() bool {
	return len(l) > 0 && !l.Any(Failed) && !l.Any(Unmet, func(r v1alpha1.Requirement) bool { return r.Type != v1alpha1.EvidenceSignOff })
}

// Met is true only of a pass, and of a recorded bypass.
func Met(r v1alpha1.Requirement) bool { return r.State == v1alpha1.StatePassed || Bypassed(r) }

// These are the other tests of a requirement's state.
func Applies(r v1alpha1.Requirement) bool  { return r.State != v1alpha1.StateSkipped }
func Unmet(r v1alpha1.Requirement) bool    { return Applies(r) && !Met(r) }
func Failed(r v1alpha1.Requirement) bool   { return r.State == v1alpha1.StateFailed }
func Bypassed(r v1alpha1.Requirement) bool { return r.State == v1alpha1.StateBypassed }

// Unverified is an unmet requirement that is not for a reviewer to answer, be it a person or an agent.
func Unverified(r v1alpha1.Requirement) bool {
	return Unmet(r) && r.Type != v1alpha1.EvidenceSignOff && r.Type != v1alpha1.EvidenceReview
}

// OfType makes a test for one type of requirement.
func OfType(kind v1alpha1.EvidenceType) Test {
	return func(r v1alpha1.Requirement) bool { return r.Type == kind }
}

// Where returns the names of the requirements that pass every test.
func (l List) Where(tests ...Test) (names []string) {
	for _, r := range l {
		if !slices.ContainsFunc(tests, func(test Test) bool { return !test(r) }) {
			names = append(names, r.Name)
		}
	}
	return names
}

// Any reports whether one requirement passes every test.
func (l List) Any(tests ...Test) bool { return len(l.Where(tests...)) > 0 }

// Named returns the zero requirement if the list has none of that name.
func (l List) Named(name string) v1alpha1.Requirement {
	if i := slices.IndexFunc(l, func(r v1alpha1.Requirement) bool { return r.Name == name }); i >= 0 {
		return l[i]
	}
	return v1alpha1.Requirement{}
}
