package integration

import (
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract/authors"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

var held = []string{v1alpha1.FinalizerSeal}

func TestApplyingALaneAgainKeepsItsFinalizer(t *testing.T) {
	w := newWorkspace(t)
	for i, command := range []string{"apply", "apply --server-side", "replace"} {
		lane := &v1alpha1.AgentLane{}
		key := client.ObjectKey{Namespace: w.name, Name: fmt.Sprint("again-", i)}
		manifest := fmt.Sprintf(`{"apiVersion": "lanekeeper.dev/v1alpha1", "kind": "AgentLane", "metadata": {"name": %q}, "spec": {"brief": "Fix it."}}`, key.Name)
		var versions []string
		for _, command := range []string{strings.Replace(command, "replace", "create", 1), command} {
			_, err := w.kubectl(manifest, append(strings.Fields(command), "-n", w.name, "-f", "-")...)
			expect.NoError(t, err)
			expect.NoError(t, w.admin.Get(t.Context(), key, lane))
			expect.Equal(t, "finalizers after "+command, lane.Finalizers, held)
			if len(versions) == 0 {
				w.setStatus(lane, in(v1alpha1.PhasePending)) // or the next write would store the default status
			}
			versions = append(versions, lane.ResourceVersion)
		}
		if command != "replace" { // it takes over the fields' ownership
			expect.Equal(t, "the version after another "+command, versions[1], versions[0])
		}
	}
}

func TestWhichLanesAreHeld(t *testing.T) {
	w := newWorkspace(t)
	probe := newLane(w.name)
	probe.Spec.Probe = true
	expect.NoError(t, w.author.Create(t.Context(), probe))
	expect.Equal(t, "a probe's finalizers", probe.Finalizers, nil)

	lane := w.lane(w.author, in(v1alpha1.PhaseSucceeded))
	expect.NoError(t, w.patch(w.author, lane, `metadata: {finalizers: null}`))
	expect.NoError(t, w.annotate(w.author, lane, "example.com/note", "Merged."))
	expect.Equal(t, "finalizers after a note", len(lane.Finalizers), 0)
	expect.NoError(t, w.annotate(w.author, lane, v1alpha1.AnnotationVerify, "1"))
	expect.Equal(t, "finalizers after a verify", lane.Finalizers, held)
}

func TestAContractsAuthorsCannotBeWritten(t *testing.T) {
	w := newWorkspace(t)
	const forged = `metadata: {annotations: {lanekeeper.dev/authors: '{"version": 1, "authors": [{"user": "viewer"}]}'}}`
	for _, step := range []struct {
		by          *user
		patch, want string
	}{
		{w.root, `metadata: {labels: {team: shop}}`, "owner:1"},
		{w.root, forged, "owner:1"},
		{w.root, `metadata: {annotations: null}`, "owner:1"},
		{w.root, forged + "\nspec: {budget: {attempts: 9}}", "owner:1 root:2"},
		{w.owner, `spec: {budget: {attempts: 9}}`, "owner:1 root:2"},
		{w.owner, `spec: {budget: {attempts: 8}}`, "root:2 owner:3"},
	} {
		contract := w.shop()
		expect.NoError(t, w.patch(step.by, contract, step.patch))
		var got []string
		for _, a := range authors.Of(contract.Annotations).Authors {
			got = append(got, fmt.Sprintf("%s:%d", a.User, a.Generation))
		}
		expect.Equal(t, "authors after "+step.patch, strings.Join(got, " "), step.want)
	}
}
