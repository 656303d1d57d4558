//go:build e2e

package chaos

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/test/chaos/invariants"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// judge checks the invariants with the lanes at rest, and again once they are deleted.
func (tr *trial) judge() {
	tr.t.Logf("runs that gave no answer: %q", tr.lost(tr.names...))
	if tr.uphold(); tr.t.Failed() {
		return
	}
	tr.Kubectl("delete", "agentlanes", "--all", "--wait=false")
	tr.gone(tr.names...)
	tr.uphold()
	// Records stay, so a listing without them has not seen the store, and proves nothing.
	expect.Contains(tr.t, strings.Join(tr.record().Files, "\n"), "v1/audit/")
}

func (tr *trial) gone(names ...string) {
	for _, name := range names {
		tr.until(name+" to go", func() bool { return tr.lane(name).Deleted })
	}
}

// uphold gives pods and blobs time to go, and the watch time to catch up. No other breach heals.
func (tr *trial) uphold() {
	violations := invariants.Check(tr.record())
	for deadline := time.Now().Add(3 * time.Minute); len(violations) > 0 && time.Now().Before(deadline); {
		time.Sleep(2 * time.Second)
		violations = invariants.Check(tr.record())
	}
	for _, v := range violations {
		tr.t.Errorf("%s: %s", v.Invariant, v.Detail)
	}
}

func (tr *trial) record() invariants.Record {
	r := tr.witness.testify(tr.Namespace)
	r.Needs, r.SignOffs, r.Calls = tr.needs, slices.Collect(maps.Values(tr.signOffs)), tr.calls()

	for line := range strings.SplitSeq(tr.forge.Git("for-each-ref", "--format=%(refname:short),%(objectname),%(tree),%(parent)", "refs/heads"), "\n") {
		if f := strings.Split(line, ","); f[0] == "main" {
			r.Base = f[1]
		} else {
			r.Branches = append(r.Branches, invariants.Branch{Name: f[0], Commit: f[1], Tree: f[2], Parents: f[3]})
		}
	}
	for _, pull := range tr.forge.State().Pulls {
		r.Pulls = append(r.Pulls, pull.Head)
	}

	var pods corev1.PodList
	expect.NoError(tr.t, tr.Client.List(tr.t.Context(), &pods, client.InNamespace(tr.Namespace)))
	for _, pod := range pods.Items {
		r.Pods = append(r.Pods, pod.Name)
	}
	for file := range strings.FieldsSeq(tr.onNode("list-store")) {
		if strings.Contains(file, "/"+tr.Namespace+"/") {
			r.Files = append(r.Files, file)
		}
	}
	return r
}

var caller = regexp.MustCompile(`caller (\S+) (\S+)`)

func (tr *trial) calls() []invariants.Call {
	var calls []invariants.Call
	for _, request := range tr.model.Requests() {
		who := caller.FindStringSubmatch(request.Body)
		if who == nil {
			tr.t.Fatalf("the model got a request from no agent: %s", request.Body)
		}
		calls = append(calls, invariants.Call{Pod: who[1], Process: who[2]})
	}
	return calls
}
