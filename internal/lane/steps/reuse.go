package steps

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/lane/state"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// reusable finds the inputs with which a check passed the last time that it ran with them.
func reusable(l *state.Lane, check protocol.ResolvedCheck) map[string]string {
	const kept = 8
	var ran []*v1alpha1.Evidence
	for _, e := range l.Evidence {
		if s := e.Spec; s.Check == check.Name && s.Type != v1alpha1.EvidenceExternal &&
			s.Inputs.Definition == check.Definition && s.ReusedFrom == "" && s.Sequence > max(l.VerifyAfter, l.ReuseAfter) {
			ran = append(ran, e)
		}
	}
	slices.SortFunc(ran, func(a, b *v1alpha1.Evidence) int { return int(a.Spec.Sequence - b.Spec.Sequence) })

	reusable := map[string]string{}
	for _, e := range state.Last(ran, kept) {
		if inputs := e.Spec.Inputs.Digest; e.Spec.Result == v1alpha1.ResultPassed && e.Spec.Inputs.Images != "" {
			reusable[inputs] = e.Name
		} else {
			delete(reusable, inputs)
		}
	}
	return reusable
}

// resolvedImages covers the content of the images that a check depends on, in a run's
// pod. It is empty if that is not known of each, or if the name is not that of a check.
func resolvedImages(l *state.Lane, run *v1alpha1.Run, name string) v1alpha1.Digest {
	if l.Terms.Contract == nil {
		return ""
	}
	spec, _ := l.Terms.Check(name)
	var images []string
	for _, check := range l.Terms.Commands() {
		if check.Name != name && !slices.Contains(spec.Needs, check.Name) {
			continue
		}
		images = append(images, l.Pods[run.Pod].Images[l.Terms.Contract.Spec.Image], l.Pods[run.Pod].Images[check.Image])
		for _, service := range check.Services {
			images = append(images, l.Pods[run.Pod].Images[service.Image])
		}
	}
	if len(images) == 0 || slices.Contains(images, "") {
		return ""
	}
	return digest.JSON(images)
}

// imagesMoved reports whether a result repeats a pass that was earned in other images
// than its pod has. Only the kubelet knows what a tag stands for, so the pod cannot tell.
func imagesMoved(l *state.Lane, run *v1alpha1.Run, result protocol.CheckResult) bool {
	if result.ReusedFrom == "" {
		return false
	}
	earlier, now := l.Evidence[result.ReusedFrom], resolvedImages(l, run, result.Check)
	return earlier == nil || now == "" || earlier.Spec.Inputs.Images != now
}
