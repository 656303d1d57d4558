package webhooks

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// attest returns the Evidence that a user's claim about an external check comes
// to. Applied to its own result, it changes nothing.
func attest(claim *v1alpha1.Evidence, lane *v1alpha1.AgentLane, user string) (*v1alpha1.Evidence, error) {
	asked, err := request(claim.Spec, lane)
	if err != nil {
		return nil, err
	}
	if claim.Name != "" && claim.Name != asked.Evidence {
		return nil, fmt.Errorf("metadata.name: the lane reads the answer to check %s from %s only: use that name, or generateName", asked.Name, asked.Evidence)
	}
	result := claim.Spec.Result
	if result != v1alpha1.ResultPassed && result != v1alpha1.ResultFailed {
		return nil, fmt.Errorf("spec.result: an external check is Passed or Failed, not %q: with no answer, attest nothing", text.Head(string(result), 64))
	}
	summary := claim.Spec.Summary
	if strings.TrimSpace(summary) == "" {
		summary = fmt.Sprintf("%s attested that %s %s, and gave no summary", user, asked.Name, strings.ToLower(string(result)))
	}

	evidence := claim.DeepCopy()
	// With generateName left in, a second answer would be reported as a clash of random names.
	evidence.Name, evidence.GenerateName = asked.Evidence, ""
	// On creation, an owner that is not blocked takes no right, even under OwnerReferencesPermissionEnforcement.
	evidence.OwnerReferences = []metav1.OwnerReference{lane.Owner()}
	metav1.SetMetaDataLabel(&evidence.ObjectMeta, v1alpha1.LabelLane, lane.Name)
	// The spec is built anew, so that a field added to it later stays the controller's.
	evidence.Spec = v1alpha1.EvidenceSpec{
		Lane:        claim.Spec.Lane,
		Revision:    claim.Spec.Revision,
		Check:       asked.Name,
		Type:        v1alpha1.EvidenceExternal,
		Result:      result,
		Sequence:    asked.Sequence,
		Producer:    v1alpha1.Producer{User: user},
		Summary:     text.Head(text.Printable(summary), protocol.MaxSummarySize),
		Fingerprint: text.Printable(claim.Spec.Fingerprint),
	}
	return evidence, nil
}

// request finds the open request that a claim answers.
func request(claim v1alpha1.EvidenceSpec, lane *v1alpha1.AgentLane) (asked v1alpha1.Requirement, err error) {
	status := lane.Status
	var external []string
	for _, r := range status.Requirements {
		if r.Type != v1alpha1.EvidenceExternal {
			continue
		}
		if external = append(external, r.Name); r.Name == claim.Check {
			asked = r
		}
	}
	switch {
	case claim.Lane.UID != lane.UID:
		err = fmt.Errorf("spec.lane.uid: lane %s has the UID %s, so this result is for another lane of that name", lane.Name, lane.UID)
	case status.Phase == v1alpha1.PhaseFailed, status.Phase == v1alpha1.PhaseCancelled:
		err = fmt.Errorf("too late: the phase of lane %s is %s", lane.Name, status.Phase)
	case asked.Name == "":
		err = fmt.Errorf("spec.check: lane %s has no external check named %q; it has: %s", lane.Name, text.Head(claim.Check, 64), listed(external))
	case claim.Revision != status.Revision:
		err = fmt.Errorf("spec.revision: %q is stale or incomplete: the current one is %s; run the check on that",
			text.Head(claim.Revision, 64), cmp.Or(status.Revision, "yet to be made"))
	case asked.State == v1alpha1.StatePassed, asked.State == v1alpha1.StateFailed:
		err = fmt.Errorf("check %s already has its answer, %s: the lane asks again for a new revision, or after %s", asked.Name, asked.State, v1alpha1.AnnotationVerify)
	case asked.State != v1alpha1.StateRunning, asked.Evidence == "":
		err = fmt.Errorf("lane %s has not asked for check %s, which is %s: attest it only while it is Running", lane.Name, asked.Name, asked.State)
	}
	return asked, err
}

// checkAttested checks that Evidence about to be stored is what attest gave, whatever other webhooks did in between.
func checkAttested(got, want *v1alpha1.Evidence) error {
	if equality.Semantic.DeepEqual(got, want) {
		return nil
	}
	return errors.New("the Evidence is not as Lanekeeper completed it: check that the MutatingWebhookConfiguration lanekeeper " +
		"is installed, and that no other webhook changes the spec, the lane's label or the owner")
}

func listed(names []string) string { return cmp.Or(strings.Join(names, ", "), "none") }
