// Package refusal carries admission's reasons from the webhooks to their clients as data. The API
// server puts words of its own before a denial's message, and passes on its details as they are.
package refusal

import (
	"errors"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// The types of cause. Their prefix tells them from those of the API server and of other webhooks.
const (
	prefix = "lanekeeper.dev/"
	// Other is any reason that no client needs to tell apart.
	Other metav1.CauseType = prefix + "Refused"
	// PolicyDenied has the rule's name as its field.
	PolicyDenied metav1.CauseType = prefix + "PolicyDenied"
	// NoContract means that no one contract lists the lane's repository.
	NoContract metav1.CauseType = prefix + "NoContract"
	// NoLedger means that the mutating webhook did not run.
	NoLedger metav1.CauseType = prefix + "NoLedger"
)

// Cause is one reason. Its field, if it has one, is the part of the write that it is about.
type Cause metav1.StatusCause

func (c Cause) Error() string {
	switch {
	case c.Type == PolicyDenied:
		return policy.DeniedLine(c.Field, c.Message)
	case c.Field != "":
		return c.Field + ": " + c.Message
	}
	return c.Message
}

// Causes are all the reasons for one refusal.
type Causes []Cause

func (all Causes) Error() string {
	var lines []string
	for _, c := range all {
		lines = append(lines, c.Error())
	}
	return strings.Join(lines, "\n")
}

// Details gives a cause for each error that errors.Join has put into err.
func Details(err error) *metav1.StatusDetails {
	details := &metav1.StatusDetails{}
	if err == nil {
		return details
	}
	// An error that wraps several with %w has words of its own, so it stays whole.
	if joined, ok := err.(interface{ Unwrap() []error }); ok && errors.Join(joined.Unwrap()...).Error() == err.Error() { //nolint:errorlint // only the outermost counts
		for _, each := range joined.Unwrap() {
			details.Causes = append(details.Causes, Details(each).Causes...)
		}
		return details
	}
	c, ok := err.(Cause) //nolint:errorlint // likewise
	if !ok {
		c = Cause{Type: Other, Message: err.Error()}
	}
	details.Causes = []metav1.StatusCause{{Type: c.Type, Field: text.Printable(c.Field), Message: text.Printable(c.Message)}}
	return details
}

// Of gives the reasons if an error is a verdict on a request, by Lanekeeper's admission
// or by the schema, whose cause has no type. With any other error nothing was judged, and it gives nil.
func Of(err error) (all Causes) {
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok && status.ErrStatus.Details != nil {
		for _, c := range status.ErrStatus.Details.Causes {
			if strings.HasPrefix(string(c.Type), prefix) {
				all = append(all, Cause(c))
			}
		}
	}
	if all == nil && apierrors.IsInvalid(err) {
		return Causes{{Message: err.Error()}}
	}
	return all
}
