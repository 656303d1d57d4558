package webhooks

import (
	"context"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// RBAC alone cannot keep verdicts to the controller: many clusters have roles
// with wildcards, and those cover our kinds too.

func (a admitter) validateLaneStatus(_ context.Context, req admission.Request) admission.Response {
	return respond(a.onlyController(req, "write a lane's status"), nil)
}

// validateEvidence leaves the spec to the CRD's rule, which makes it immutable.
func (a admitter) validateEvidence(_ context.Context, req admission.Request) admission.Response {
	old, evidence, err := decode[v1alpha1.Evidence](req)
	switch {
	case err != nil:
	case old == nil:
		err = a.onlyController(req, "create Evidence")
	case old.Labels[v1alpha1.LabelLane] != evidence.Labels[v1alpha1.LabelLane]:
		err = fmt.Errorf("the label %s cannot change, because Evidence is immutable", v1alpha1.LabelLane)
	}
	return respond(err, nil)
}

func (a admitter) onlyController(req admission.Request, action string) error {
	if req.UserInfo.Username == a.ControllerUser {
		return nil
	}
	return fmt.Errorf("only the controller (%s) may %s: to decide about a lane, annotate it", a.ControllerUser, action)
}
