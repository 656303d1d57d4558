package metrics

import "github.com/lanekeeper/lanekeeper/api/v1alpha1"

// Where a rule refused something.
const (
	stageAdmission = "admission"
	stageHook      = "hook"
	stageTree      = "tree"
)

// OfAdmission counts a request that these rules refused.
func OfAdmission(rules []string) []Sample { return denials(stageAdmission, rules) }

// OfEvidence counts new Evidence, given what its lane had before.
func OfEvidence(evidence *v1alpha1.Evidence, earlier []v1alpha1.Evidence) []Sample {
	e := &evidence.Spec
	samples := []Sample{{Metric: Evidence, Name: e.Check, Kind: string(e.Result), Value: 1}}
	switch {
	case e.Result == v1alpha1.ResultBypassed:
		samples = append(samples, Sample{Metric: Bypasses, Name: e.Check, Value: 1})
	case e.ReusedFrom != "":
		samples = append(samples, Sample{Metric: ReusedEvidence, Name: e.Check, Value: 1})
	case flaky(e, earlier):
		samples = append(samples, Sample{Metric: FlakyChecks, Name: e.Check, Value: 1})
	}
	return append(samples, denials(stageTree, e.BrokenRules)...)
}

func denials(stage string, rules []string) (samples []Sample) {
	for _, rule := range rules {
		samples = append(samples, Sample{Metric: Denials, Name: rule, Kind: stage, Value: 1})
	}
	return samples
}

// flaky reports whether the last run of a check on the same inputs gave the other verdict.
func flaky(e *v1alpha1.EvidenceSpec, earlier []v1alpha1.Evidence) bool {
	var last *v1alpha1.EvidenceSpec
	for i := range earlier {
		other := &earlier[i].Spec
		if ran(other) && other.Check == e.Check && other.Inputs == e.Inputs && (last == nil || other.Sequence > last.Sequence) {
			last = other
		}
	}
	return ran(e) && last != nil && last.Result != e.Result
}

// ran reports whether a check was run to its verdict on known inputs.
func ran(e *v1alpha1.EvidenceSpec) bool {
	return e.Type == v1alpha1.EvidenceCheck && e.Inputs.Digest != "" && e.ReusedFrom == "" &&
		(e.Result == v1alpha1.ResultPassed || e.Result == v1alpha1.ResultFailed)
}
