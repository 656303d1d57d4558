//go:build e2e

package chaos

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/chaos/invariants"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// midRun starts the lanes, and returns at a moment when none can have been published.
func (tr *trial) midRun() {
	tr.reviewing = false
	tr.start(tr.names...)
	tr.at(steps[:3], tr.names[:1], func(string) {})
}

func editContract(tr *trial) {
	tr.midRun()
	tr.contract.Check("added", "test -s answer.txt").Apply()
	for _, phase := range []v1alpha1.Phase{v1alpha1.PhasePublishing, v1alpha1.PhaseSucceeded} {
		tr.needs[phase] = append(tr.needs[phase], "added")
	}
	tr.recover()
}

func deleteContract(tr *trial) {
	tr.midRun()
	tr.contract.Delete()
	tr.block(tr.names, "NoContract", "contract")
	tr.contract.Apply()
	tr.resume(tr.names...)
	tr.recover()
}

func refuseEvidence(tr *trial) {
	quota := &corev1.ResourceQuota{
		ObjectMeta: metav1.ObjectMeta{Name: "one-evidence"},
		Spec:       corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{"count/evidence.lanekeeper.dev": resource.MustParse("1")}},
	}
	tr.Create(quota)
	tr.start(tr.names...)
	tr.each(tr.names, "to name the quota", func(s invariants.State) bool {
		c := meta.FindStatusCondition(s.Conditions, v1alpha1.ConditionReady)
		return c != nil && c.Reason == "EvidenceRefused" && strings.Contains(c.Message, quota.Name)
	})
	expect.NoError(tr.t, tr.Client.Delete(tr.t.Context(), quota))
	tr.recover()
	expect.Alike(tr.t, "the runs that gave no answer", tr.lost(tr.names...), nil)
}

func recreateLanes(tr *trial) {
	tr.reviewing = false
	tr.start(tr.names...)
	tr.at(steps[:3], tr.names, func(name string) { tr.Kubectl("delete", "agentlane", name, "--wait=false") })
	for _, name := range tr.names {
		tr.gone(name)
		tr.start(name)
	}
	tr.recover()
}

func deleteNamespace(tr *trial) {
	tr.midRun()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: tr.Namespace}}
	expect.NoError(tr.t, tr.Client.Delete(tr.t.Context(), namespace))
	tr.until("the namespace to go", func() bool {
		return apierrors.IsNotFound(tr.Client.Get(tr.t.Context(), client.ObjectKeyFromObject(namespace), namespace))
	})
}

// restoreBackup brings back lanes that were saved mid-run. Half of them have been published since.
func restoreBackup(tr *trial) {
	published, unfinished := tr.names[:len(tr.names)/2], tr.names[len(tr.names)/2:]
	tr.midRun()
	var backup v1alpha1.AgentLaneList
	expect.NoError(tr.t, tr.Client.List(tr.t.Context(), &backup, client.InNamespace(tr.Namespace)))
	tr.Kubectl(append([]string{"delete", "agentlanes", "--wait=false"}, unfinished...)...)
	tr.gone(unfinished...)
	tr.reviewing = true
	tr.reach(v1alpha1.PhaseSucceeded, published...)
	tr.Kubectl("delete", "agentlanes", "--all", "--wait=false")
	tr.gone(published...)

	for _, lane := range backup.Items {
		lane.UID, lane.ResourceVersion = "", ""
		tr.Create(&lane)
		tr.until("the watch to see "+lane.Name, func() bool { return tr.lane(lane.Name).UID == lane.UID })
	}
	tr.block(tr.names, "Restored", v1alpha1.AnnotationRetry)
	tr.retry(unfinished...)
	tr.reach(v1alpha1.PhaseSucceeded, unfinished...)
	for _, name := range published {
		expect.Alike(tr.t, "the runs of the copy of "+name, tr.lane(name).Last().History, nil)
	}
}
