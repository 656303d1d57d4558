package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	obstacleAccess = reason.ModelAccessRefused
	maxQuoteSize   = 300
)

func refused(format string, subject ...any) *protocol.Problem {
	return &protocol.Problem{Obstacle: obstacleAccess, Message: fmt.Sprintf(format, subject...)}
}

// failure is what a provider says went wrong.
type failure struct{ Code, Message string }

func (a answer) failure() failure {
	var body struct{ Error failure }
	_ = json.Unmarshal(a.body, &body) // load balancers answer in HTML, and some codes are numbers
	body.Error.Message = cmp.Or(body.Error.Message, string(a.body))
	return body.Error
}

// obstacle tells the answers that only a person can change.
func (p provider) obstacle(a answer, route route) *protocol.Problem {
	if a.status < http.StatusMultipleChoices {
		return nil
	}
	f, said := a.failure(), p.describe(a)
	switch {
	case a.status == http.StatusUnauthorized && p.model.Key.Secret == "":
		return refused("%s wants an API key (%s). Name a Secret in the agent's model.credentials.", p.model.BaseURL, said)
	case a.status == http.StatusUnauthorized && p.key == "":
		return refused("%s is empty, and %s wants an API key (%s). Put one there.", p.secret(), p.model.BaseURL, said)
	case a.status == http.StatusUnauthorized:
		return refused("%s was refused by %s (%s). Put a valid API key there.", p.secret(), p.model.BaseURL, said)
	case route != routeInfer:
		// Compatible servers refuse the routes that they lack in all sorts of ways.
		return nil
	case a.status < http.StatusBadRequest:
		return refused("%s redirects to %q, and the key is sent nowhere else. Correct the agent's model.baseURL.",
			p.model.BaseURL, p.quote(a.header.Get("Location")))
	case a.status == http.StatusForbidden:
		return refused("%s may not use the model %s at %s (%s). Give it access, or use another key.", p.secret(), p.model.Name, p.model.BaseURL, said)
	case a.status == http.StatusPaymentRequired || f.Code == "insufficient_quota" || strings.Contains(f.Message, "credit balance"):
		return refused("%s has no credit left at %s (%s). Add some, or use another key.", p.secret(), p.model.BaseURL, said)
	case f.Code == "model_not_found" || a.status == http.StatusNotFound && !namesStoredObject(f.Message):
		return refused("%s finds no model %s at %s (%s). Check the agent's model.name and model.baseURL, "+
			"which ends in /v1 for Responses and Chat, and not for Messages.", p.secret(), p.model.Name, p.model.BaseURL, said)
	}
	return nil
}

// namesStoredObject tells a 404 for something that the request cites, which the agent can do without.
func namesStoredObject(message string) bool {
	prefixes := []string{"resp_", "rs_", "msg_", "conv_", "fc_", "file_", "file-"}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.Contains(message, prefix) })
}

func (p provider) outage(cause error) *protocol.Problem {
	return &protocol.Problem{Message: fmt.Sprintf("The model API at %s failed for %s (%s). Check the provider, and that the gateway may reach it.",
		p.model.BaseURL, p.patience, p.quote(cause.Error()))}
}

// secret starts a sentence.
func (p provider) secret() string {
	if p.model.Key.Secret == "" {
		return "A request without model.credentials"
	}
	return fmt.Sprintf("The key %q of the Secret %q", p.model.Key.Key, p.model.Key.Secret)
}

func (p provider) describe(a answer) string {
	return strings.TrimSuffix(fmt.Sprintf("HTTP %d: %s", a.status, p.quote(a.failure().Message)), ": ")
}

// quote makes a provider's words fit for a lane's status.
func (p provider) quote(s string) string {
	return text.Line(string(p.key.redact([]byte(s))), maxQuoteSize)
}
