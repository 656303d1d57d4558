package webhooks

import (
	"context"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// RBAC alone cannot keep verdicts to the controller: many clusters have roles
// with wildcards, and those cover our kinds too.

func (a admitter) validateLaneStatus(_ context.Context, req admission.Request) admission.Response {
	return respond(a.onlyController(req, "write a lane's status"), nil)
}

func (a admitter) onlyController(req admission.Request, action string) error {
	if req.UserInfo.Username == a.ControllerUser {
		return nil
	}
	return fmt.Errorf("only the controller (%s) may %s: to decide about a lane, annotate it", a.ControllerUser, action)
}
