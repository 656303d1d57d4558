package webhooks

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// completeAttestation writes into External Evidence what its creator cannot be trusted to,
// and takes out what must not be stored.
func (a admitter) completeAttestation(ctx context.Context, req admission.Request) admission.Response {
	_, claim, err := decode[v1alpha1.Evidence](req)
	// What is passed over here is for the schema and validateEvidence to refuse.
	if err != nil || claim.Spec.Type != v1alpha1.EvidenceExternal || req.UserInfo.Username == a.ControllerUser {
		return admission.Allowed("")
	}
	lane, err := a.attestedLane(ctx, req, claim)
	if err != nil {
		return respond(err, nil)
	}
	redact, err := a.redactor(ctx, lane)
	if err != nil {
		return respond(err, nil)
	}
	evidence, err := attest(redacted(claim, redact), lane, req.UserInfo.Username)
	if err != nil {
		return respond(err, nil)
	}
	completed, err := json.Marshal(evidence)
	if err != nil {
		return respond(err, nil)
	}
	return admission.PatchResponseFromRaw(req.Object.Raw, completed)
}

// validateEvidence leaves an update of the spec to the CRD's rule, which makes it immutable.
func (a admitter) validateEvidence(ctx context.Context, req admission.Request) admission.Response {
	old, evidence, err := decode[v1alpha1.Evidence](req)
	switch {
	case err != nil:
	case old != nil:
		if old.Labels[v1alpha1.LabelLane] != evidence.Labels[v1alpha1.LabelLane] {
			err = fmt.Errorf("the label %s cannot change, because Evidence is immutable", v1alpha1.LabelLane)
		}
	case evidence.Spec.Type != v1alpha1.EvidenceExternal, req.UserInfo.Username == a.ControllerUser:
		err = a.onlyController(req, "create Evidence of a type other than External")
	default:
		err = a.validateAttestation(ctx, req, evidence)
	}
	return respond(err, nil)
}

func (a admitter) validateAttestation(ctx context.Context, req admission.Request, evidence *v1alpha1.Evidence) error {
	lane, err := a.attestedLane(ctx, req, evidence)
	if err != nil {
		return err
	}
	want, err := attest(evidence, lane, req.UserInfo.Username)
	if err != nil {
		return err
	}
	return checkAttested(evidence, want)
}

// attestedLane authorises first, so that a refusal tells a stranger nothing about the lane.
func (a admitter) attestedLane(ctx context.Context, req admission.Request, claim *v1alpha1.Evidence) (*v1alpha1.AgentLane, error) {
	name, check := claim.Spec.Lane.Name, claim.Spec.Check
	if name == "" || check == "" {
		return nil, errors.New("name the lane in spec.lane, and the check in spec.check")
	}
	need := decisions.Permission{For: "spec.check", Verb: "attest", Resource: "checks", Name: text.Head(check, 128)}
	if err := a.authorize(ctx, req, []decisions.Permission{need}); err != nil {
		return nil, err
	}
	var lane v1alpha1.AgentLane
	switch err := a.reader.Get(ctx, client.ObjectKey{Namespace: req.Namespace, Name: name}, &lane); {
	case apierrors.IsNotFound(err):
		return nil, fmt.Errorf("spec.lane.name: workspace %s has no lane %q", req.Namespace, text.Head(name, 128))
	case err != nil:
		return nil, fmt.Errorf("the lane could not be read, so try again: %w", err)
	}
	return &lane, nil
}
