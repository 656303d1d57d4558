package integration

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/refusal"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestCausesReachTheClientAndSayWhatTheMessageDoes(t *testing.T) {
	w := newWorkspace(t)
	ws, err := laneclient.New(w.configFor(w.author.name), w.name)
	expect.NoError(t, err)
	for name, tc := range map[string]struct {
		spec v1alpha1.LaneSpec
		want []metav1.CauseType
	}{
		"unlisted": {v1alpha1.LaneSpec{Repository: "https://git.example.com/other.git"}, []metav1.CauseType{refusal.NoContract}},
		"several": {
			v1alpha1.LaneSpec{Fixes: []v1alpha1.Name{"absent"}, Dependencies: []v1alpha1.Package{"moment"}},
			[]metav1.CauseType{refusal.Other, refusal.PolicyDenied},
		},
	} {
		tc.spec.Brief = "Fix."
		_, _, err := ws.Create(t.Context(), &v1alpha1.AgentLane{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: tc.spec}, true)
		var got []metav1.CauseType
		for _, c := range refusal.Of(err) {
			got = append(got, c.Type)
		}
		if diff := cmp.Diff(tc.want, got); diff != "" || !strings.HasSuffix(err.Error(), refusal.Of(err).Error()) {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestOnlyAMissingRoleGetsAdviceAboutRoles(t *testing.T) {
	w := newWorkspace(t)
	w.plugin(call{by: w.viewer, line: "run Fix.", code: 2, want: says("ask its administrator for a role")})
	w.plugin(call{by: w.viewer, line: "list -A", code: 2, want: says("leave out -A")})
	w.plugin(call{by: w.author, line: "doctor absent", code: 1, want: says("refuses a lane for a repository that no contract lists")})

	none := corev1.ResourceList{"count/agentlanes.lanekeeper.dev": resource.MustParse("0")}
	quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: "none"}, Spec: corev1.ResourceQuotaSpec{Hard: none}}
	expect.NoError(t, w.admin.Create(t.Context(), quota))
	quota.Status = corev1.ResourceQuotaStatus{Hard: none, Used: none}
	expect.NoError(t, w.admin.Status().Update(t.Context(), quota))
	ws, err := laneclient.New(w.configFor(w.author.name), w.name)
	expect.NoError(t, err)
	lane := &v1alpha1.AgentLane{ObjectMeta: metav1.ObjectMeta{Name: "fix"}, Spec: v1alpha1.LaneSpec{Brief: "Fix."}}
	for deadline := time.Now().Add(time.Minute); err == nil && time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		_, _, err = ws.Create(t.Context(), lane, true)
	}
	if !apierrors.IsForbidden(err) || refusal.Of(err) != nil || errors.As(err, &laneclient.NoRoleError{}) {
		t.Errorf("a quota is neither our refusal nor a missing role: %#v", err)
	}
}
