package cli

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/internal/lane/refusal"
)

func TestDoctorKnowsAMissingMutatingWebhookByItsCause(t *testing.T) {
	_, unrecorded := decisions.Audit(decisions.Write{New: &v1alpha1.AgentLane{}})
	for cause, want := range map[error]string{unrecorded: adviceInstall, errors.New(unrecorded.Error()): adviceAgain} {
		if got := adviceForRequest(&apierrors.StatusError{ErrStatus: metav1.Status{Details: refusal.Details(cause)}}); got != want {
			t.Errorf("%T: got %q, want %q", cause, got, want)
		}
	}
}

func TestAdviceFitsItsReader(t *testing.T) {
	const lanes = "https://cluster.example.com/apis/lanekeeper.dev"
	for _, tc := range []struct {
		err        error
		shell, job string
	}{
		{apierrors.NewUnauthorized(""), "--context", "renew"},
		{apierrors.NewForbidden(schema.GroupResource{Resource: "agentlanes"}, "", errors.New("exceeded quota")), "", ""},
		{apierrors.NewNotFound(schema.GroupResource{Resource: "namespaces"}, "shop"), "-n", "the setting namespace"},
		{apierrors.NewNotFound(schema.GroupResource{Resource: "agentlanes"}, "fix"), "", ""},
		{apierrors.NewBadRequest(`unknown field "spec.fixes"`), "the flag", "pin the job"},
		{&url.Error{URL: lanes, Err: errors.New("connection refused")}, "kubectl version", "its runner"},
		{&url.Error{URL: lanes, Err: context.Canceled}, "", "goes on"},
		{&url.Error{URL: "https://git.example.com/api/v4", Err: errors.New("connection refused")}, "", ""},
	} {
		fits := func(got, want string) bool { return strings.Contains(got, want) && (got == "") == (want == "") }
		if got := remedy(tc.err); !fits(got.shell, tc.shell) || !fits(got.job, tc.job) {
			t.Errorf("%v: got %q, want %q and %q", tc.err, got, tc.shell, tc.job)
		}
	}
}
