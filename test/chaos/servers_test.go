//go:build e2e

package chaos

import (
	"net/http"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/chaos/invariants"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/modelserver"
)

// stopGitHost meets half of the lanes as they fetch, and half as they push.
func stopGitHost(tr *trial) {
	pushing, fetching := tr.names[:len(tr.names)/2], tr.names[len(tr.names)/2:]
	tr.reviewing = false
	tr.start(pushing...)
	tr.reach(v1alpha1.PhaseReviewing, pushing...)

	// The server keeps its repositories in its pod, so it is cut off and not stopped.
	route := func(app string) {
		fixture.Run(tr.t, "kubectl set selector --namespace git-server service git-server app="+app)
	}
	answers := func() bool {
		_, err := tr.Try("get", "--raw=/api/v1/namespaces/git-server/services/https:git-server:https/proxy/healthz")
		return err == nil
	}
	heal := tr.undo(func() { route("git-server") })
	route("nothing")
	tr.until("the git host to go", func() bool { return !answers() })
	tr.start(fetching...)
	tr.reviewing = true
	tr.block(fetching, "RepeatedErrors", fixture.GitHost)
	tr.each(pushing, "to wait for the forge", func(s invariants.State) bool { return strings.Contains(s.WaitingFor, "the forge") })
	heal()
	tr.until("the git host to return", answers)
	tr.retry(fetching...)
	tr.recover()
}

func stopModel(tr *trial) {
	tr.model.Play(answering(modelserver.Step{Status: http.StatusServiceUnavailable, Repeat: true}))
	tr.start(tr.names...)
	tr.block(tr.names, "RepeatedErrors", modelserver.ClusterURL)
	tr.model.Play(answering()) // this forgets the refused requests, for which no lane may be charged
	tr.retry(tr.names...)
	tr.recover()
}

func fillStore(tr *trial) {
	dir := "v1/artifacts/" + tr.Namespace
	heal := tr.undo(func() { tr.onNode("free-store", dir) })
	for _, id := range tr.containersOf("gateway") {
		tr.onNode("fill-store", dir, id)
	}
	tr.start(tr.names...)
	tr.block(tr.names, "RepeatedErrors", "disk is full")
	heal()
	tr.retry(tr.names...)
	tr.recover()
}
