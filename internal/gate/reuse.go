package gate

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// reusable finds the inputs with which a check passed the last time that it ran with them.
func (d *decider) reusable(check protocol.Check) map[string]string {
	const kept = 8
	var ran []*v1alpha1.Evidence
	for _, e := range d.evidence {
		if s := e.Spec; s.Check == check.Name && s.Type != v1alpha1.EvidenceExternal &&
			string(s.Inputs.Definition) == check.Definition && s.ReusedFrom == "" && s.Sequence > max(d.books.VerifyAfter, d.books.ReuseAfter) {
			ran = append(ran, e)
		}
	}
	slices.SortFunc(ran, func(a, b *v1alpha1.Evidence) int { return int(a.Spec.Sequence - b.Spec.Sequence) })

	reusable := map[string]string{}
	for _, e := range last(ran, kept) {
		if inputs := string(e.Spec.Inputs.Digest); e.Spec.Result == v1alpha1.ResultPassed && e.Spec.Inputs.Images != "" {
			reusable[inputs] = e.Name
		} else {
			delete(reusable, inputs)
		}
	}
	return reusable
}

// resolvedImages covers the content of the images that a check depends on, in the pod at
// hand. It is empty if that is not known of each, or if the name is not that of a check.
func (d *decider) resolvedImages(name string) v1alpha1.Digest {
	if d.terms.Contract == nil {
		return ""
	}
	spec, _ := d.terms.Check(name)
	var images []string
	for _, check := range d.terms.Commands() {
		if check.Name != name && !slices.Contains(spec.Needs, check.Name) {
			continue
		}
		images = append(images, d.pod.Images[d.terms.Contract.Spec.Image], d.pod.Images[check.Image])
		for _, service := range check.Services {
			images = append(images, d.pod.Images[service.Image])
		}
	}
	if len(images) == 0 || slices.Contains(images, "") {
		return ""
	}
	return v1alpha1.Digest(digest.JSON(images))
}

// imagesMoved reports whether a result repeats a pass that was earned in other images
// than its pod has. Only the kubelet knows what a tag stands for, so the pod cannot tell.
func (d *decider) imagesMoved(result protocol.Result) bool {
	if result.ReusedFrom == "" {
		return false
	}
	earlier, now := d.evidence[result.ReusedFrom], d.resolvedImages(result.Check)
	return earlier == nil || now == "" || earlier.Spec.Inputs.Images != now
}
