//go:build e2e

package capture

import (
	"path/filepath"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/release"
)

const event = `{
  "action": "labeled",
  "label": {"id": 1, "name": "lanekeeper"},
  "issue": {
    "id": 900, "number": 12, "state": "open", "updated_at": "2026-01-05T10:00:00Z",
    "html_url": "https://git.example.com/acme/shop/issues/12",
    "user": {"id": 4, "login": "reporter"},
    "title": "Greet the customer", "body": "Say hello."
  },
  "repository": {"id": 7, "full_name": "acme/shop", "clone_url": "https://git.example.com/acme/shop.git", "default_branch": "main"},
  "sender": {"id": 3, "login": "developer", "type": "User"}
}
`

// holdPushes keeps a push waiting until the file "held" is removed.
const holdPushes = `
mkdir -p hooks
printf '#!/bin/sh\ntouch held\nwhile [ -e held ]; do sleep 1; done\n' >hooks/pre-receive
chmod +x hooks/pre-receive`

// run leaves lanes in every phase, with the manager stopped. Each is named for where it stands.
func (s *stage) run() {
	t, lane := s.t, s.main.Lane
	published := lane("published").Brief("Keep people signed in. A basket means the cart of a guest.").Create()
	bypassed := lane("bypassed").Create()
	failed, deleted := lane("failed").Brief("").Head("bad").Create(), lane("deleted").Brief("").Head("good").Create()
	s.save(release.EventFile, event)
	cancelled := s.main.Deliver(filepath.Join(s.dir, release.EventFile), "100")
	planning, blocked := lane("planning").Scenario("structural").Create(), lane("blocked").Create()
	external, reviewing := lane("external").Scenario("hardware").Create(), lane("reviewing").Scenario("hardware").Create()
	publishing, pushed := lane("publishing").Create(), lane("pushed").Create()
	committee := s.committee.Lane("committee").Create()

	published.AwaitBlocked("AgentAsked").Retry("Take port 8443.").Await(v1alpha1.PhaseReviewing)
	expect.NoError(t, published.Reject(s.security, "security", "Never keep sessions in cookies; use the server-side store."))
	bypassed.AwaitBlocked("AttemptsExhausted")
	expect.NoError(t, bypassed.Annotate(s.onCall, v1alpha1.AnnotationBypassPrefix+"lint", bypassed.Status.Revision+" The shop is down."))
	expect.NoError(t, published.Await(v1alpha1.PhaseReviewing).SignOff(s.security, "security"))
	s.saveRecord("bypassed", bypassed.AwaitPublished())
	expect.NoError(t, bypassed.Annotate(s.Requester, v1alpha1.AnnotationVerify, "1"))
	s.saveRecord("failed", failed.Await(v1alpha1.PhaseFailed))
	s.saveRecord("deleted", deleted.Await(v1alpha1.PhaseSucceeded))
	s.Kubectl("delete", "agentlane", deleted.Name)

	// From here on, some of what is stored is signed by a retired key, and names an earlier text of the contract.
	fixture.RunDocumented(t, "rotate-signing-key")
	s.main.With(func(c *v1alpha1.ContractSpec) { c.Budget.Tokens = 1_000_000 }).Apply()
	s.saveRecord("cancelled", cancelled.Await(v1alpha1.PhaseReviewing).Cancel("Not now.").Await(v1alpha1.PhaseCancelled))
	s.saveRecord("published", published.AwaitPublished())
	fixture.Eventually(t, "the lane to be remembered", func() bool { return published.Refresh().Status.Context.Remembered })

	// These three are given memories, and store their vectors.
	acting, lost, verifying := lane("acting").Brief("Keep sessions out of cookies.").Create(), lane("lost").Create(), lane("verifying").Create()
	fixture.Eventually(t, "the late verdict", func() bool { return bypassed.Refresh().Verified().Reason == "CheckFailed" })
	s.saveRecord("stale", bypassed)
	expect.NoError(t, reviewing.AwaitReason("AwaitingExternalCheck").Attest(s.attester, "devices", v1alpha1.ResultPassed, "All is well."))
	expect.NoError(t, reviewing.Await(v1alpha1.PhaseReviewing).SignOff(s.security, "security"))
	for _, l := range []*fixture.Lane{planning, committee, publishing, pushed} {
		l.AwaitReason("AwaitingSignOff")
	}
	external.AwaitReason("AwaitingExternalCheck")
	blocked.AwaitBlocked("AgentAsked")
	paused := []*fixture.Lane{acting, lost, verifying}
	for _, l := range paused {
		l.AwaitPaused()
	}
	s.saveAnswers()
	s.saveVerdicts(published.Status.BaseCommit)

	shop := s.repositories[s.main.Name]
	shop.Exec(holdPushes)
	expect.NoError(t, pushed.SignOff(s.security, "security"))
	pushed.Until("the push", func() bool { return strings.Contains(shop.Exec("ls"), "held") })
	s.refusePods()
	expect.NoError(t, publishing.SignOff(s.security, "security"))
	for _, l := range []*fixture.Lane{publishing, lane("pending").Brief("Tidy up the sessions in cookies.").Create()} {
		l.Until("the wait for room", func() bool { return strings.Contains(l.Why().Message, "ResourceQuota") })
	}

	// Three pods end while no manager takes in their reports. The fourth spends more than its lane's status knows.
	s.StopManager()
	shop.Exec("rm held hooks/pre-receive")
	for _, l := range paused {
		l.Resume()
	}
	for _, l := range []*fixture.Lane{acting, verifying, pushed} {
		l.Until("the pod to end", func() bool { return l.Pods()[0].Status.Phase == corev1.PodSucceeded })
	}
	lost.Until("the journal", func() bool {
		_, err := s.InStore("", `grep -rq '"requests":2' "v1/artifacts/$1/`+string(lost.UID)+`"`)
		return err == nil
	})
}

// refusePods makes lanes wait with a run reserved and no pod.
func (s *stage) refusePods() {
	s.Create(&corev1.ResourceQuota{
		ObjectMeta: metav1.ObjectMeta{Name: "full"},
		Spec:       corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{corev1.ResourcePods: resource.MustParse("0")}},
	})
	fixture.Eventually(s.t, "the quota to hold", func() bool {
		return s.Kubectl("get", "resourcequota", "full", "--output=jsonpath={.status.used.pods}") != ""
	})
}
