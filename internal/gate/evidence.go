package gate

import (
	"fmt"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// derivedName is the same on every try, and differs for a later lane of the same name.
func (d *decider) derivedName(suffix string) string {
	const kept = 32 // leaves room for the suffix in a pod's 63 characters
	name := strings.ReplaceAll(d.Lane.Name[:min(kept, len(d.Lane.Name))], ".", "-")
	return fmt.Sprintf("%s-%s-%s", strings.TrimRight(name, "-"), digest.Hex(8, string(d.Lane.UID)), suffix)
}

func (d *decider) evidenceName(source, check string) string {
	return d.derivedName(source + "-" + strings.ReplaceAll(check, "/", "-"))
}

// runEvidenceName names what the run with this sequence found for a requirement.
func (d *decider) runEvidenceName(sequence int32, check string) string {
	// A dot, which no check has in its name, keeps the built-in requirements apart from the contract's.
	return d.evidenceName(strconv.Itoa(int(sequence)), strings.ReplaceAll(check, "/", "."))
}

// record issues Evidence. If it was stored before a crash, that one stands.
func (d *decider) record(name string, spec v1alpha1.EvidenceSpec) *v1alpha1.Evidence {
	if stored, ok := d.evidence[name]; ok {
		return stored
	}
	spec.Lane = v1alpha1.LaneReference{Name: d.Lane.Name, UID: d.Lane.UID}
	spec.Summary = text.Head(text.Printable(spec.Summary), protocol.MaxSummarySize)
	evidence := v1alpha1.Evidence{
		ObjectMeta: metav1.ObjectMeta{
			Namespace:       d.Lane.Namespace,
			Name:            name,
			Labels:          map[string]string{v1alpha1.LabelLane: d.Lane.Name},
			OwnerReferences: []metav1.OwnerReference{Owner(d.Lane)},
		},
		Spec: spec,
	}
	d.evidence[name] = &evidence
	d.out.Evidence = append(d.out.Evidence, evidence)

	headline, _, _ := strings.Cut(spec.Summary, "\n")
	d.emit(spec.Result != v1alpha1.ResultPassed, "Evidence"+string(spec.Result),
		fmt.Sprintf("%s on revision %s: %s", spec.Check, spec.Revision, headline))
	return &evidence
}

// Owner makes an object the lane's. It does not block the lane's deletion, which
// would take a right on the lane's finalizers.
func Owner(lane *v1alpha1.AgentLane) metav1.OwnerReference {
	return metav1.OwnerReference{
		APIVersion: v1alpha1.GroupVersion.String(),
		Kind:       "AgentLane",
		Name:       lane.Name,
		UID:        lane.UID,
		Controller: new(true),
	}
}

func artifact(a *protocol.Artifact) *v1alpha1.Artifact {
	if a == nil {
		return nil
	}
	return &v1alpha1.Artifact{Name: a.Name, Digest: v1alpha1.Digest(a.Digest)}
}

func stored(a *v1alpha1.Artifact) *protocol.Artifact {
	if a == nil {
		return nil
	}
	return &protocol.Artifact{Name: a.Name, Digest: string(a.Digest)}
}
