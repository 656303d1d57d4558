package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

// part is what a probe lane tries, in the order of the checklist.
type part int

const (
	partRepository part = iota
	partStore
	partNetwork
	partAgent
	// partProbe takes the failures that belong to none of the others.
	partProbe
)

// causes maps the reasons for which a probe lane blocks to the part at fault.
var causes = map[string]struct {
	part   part
	advice string
}{
	reason.GitCredentialsInvalid:    {partRepository, "Create or correct the Secret that the repository's credentials name."},
	reason.GitAccessRefused:         {partRepository, "Correct the URL, or give the Secret's account read access."},
	reason.RefNotFound:              {partRepository, "Give the repository a default branch with a commit."},
	reason.RepositoryTooLarge:       {partRepository, "Make the default branch smaller."},
	reason.NetworkPolicyNotEnforced: {partNetwork, "No agent or check runs under this contract until the sandbox is cut off."},
	reason.ImagePullFailed:          {partAgent, "Correct the image's name, or add a pull Secret for its registry."},
	reason.Unschedulable:            {partAgent, "Compare the nodes with the resources and the placement in the contract's sandbox."},
	reason.PodRefused:               {partAgent, "Compare the namespace's admission rules and limits with the contract's sandbox."},
	reason.AgentNotStarted:          {partAgent, "Add the program to the agent's image, or correct its command."},
	reason.ModelAccessRefused:       {partAgent, "Check the key in the Secret that model.credentials names, and that it may use this model."},
	reason.ModelUnreachable:         {partAgent, "Check model.baseURL, and that the gateway can reach it."},
}

// findings tells what a probe showed, by part. It claims only what the lane's status proves.
func (p *probe) findings() [partProbe + 1][]finding {
	var status v1alpha1.LaneStatus
	if p.lane != nil {
		status = p.lane.Status
	}
	subjects := [...]string{"repository " + p.repository, "store", "network", "agent " + p.agent, "probe"}
	var all [partProbe + 1][]finding
	set := func(at part, s state, detail, advice string) { all[at] = []finding{{s, subjects[at], detail, advice}} }
	isolated := func() { set(partNetwork, healthy, "NetworkPolicy cuts the sandbox off", "") }

	prepared := slices.ContainsFunc(status.History, func(r v1alpha1.Run) bool {
		return r.Step == v1alpha1.StepPrepare && r.Outcome == v1alpha1.OutcomeCompleted
	})
	if prepared {
		set(partRepository, healthy, "readable, and its HEAD is "+terminal.Abbreviated(status.BaseCommit).Text, "")
		if c := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionWorkflowsWritable); c != nil && c.Status == metav1.ConditionFalse {
			set(partRepository, warning, "readable, but "+c.Message, "If lanes are to change workflows, "+forge.WorkflowsAdvice+".")
		}
		set(partStore, healthy, "a pod wrote to it, and the controller read that back", "")
	}

	if probed := meta.FindStatusCondition(status.Conditions, v1alpha1.ConditionProbed); probed != nil && probed.Status == metav1.ConditionTrue {
		set(partAgent, healthy, probed.Message, "")
		if isolated(); probed.Reason == reason.OpenNetwork {
			set(partNetwork, warning, "the sandbox reaches more than the gateway, which networkIsolation: BestEffort accepts",
				"Agents can get round sandbox.egress. Enforce NetworkPolicy, and remove other policies that allow these pods egress.")
		}
	} else {
		why, detail, advice := p.failure()
		at := partProbe
		// Before the base is pinned, a pod that does not start has nothing of the agent's in it.
		if cause, known := causes[why]; known {
			if advice = cause.advice; prepared || cause.part == partRepository {
				at = cause.part
			}
		}
		set(at, failed, detail, advice)
		// These are met only in a sandbox that has been opened.
		if !p.mayBeOpen && slices.Contains([]string{reason.AgentNotStarted, reason.ModelAccessRefused, reason.ModelUnreachable}, why) {
			isolated()
		}
		for other := range partProbe {
			if all[other] == nil {
				set(other, notTried, "the probe stopped at another failure", "")
			}
		}
	}
	if p.deleteErr != nil {
		all[partProbe] = append(all[partProbe], finding{failed, "clean-up", p.deleteErr.Error(),
			fmt.Sprintf("Run `kubectl delete agentlane %s -n %s`.", p.lane.Name, p.lane.Namespace)})
	}
	return all
}

// failure tells why a probe did not succeed.
func (p *probe) failure() (why, detail, advice string) {
	switch {
	case p.err == nil:
	case !errors.Is(p.err, errGivenUp):
		return "", p.err.Error(), adviceForRequest(p.err)
	case p.lane == nil:
		return "", p.err.Error(), "Give it longer with --timeout, or name one contract."
	case p.lane.Status.Phase == "":
		return "", p.err.Error() + "; the controller had not seen the lane", adviceManager
	default:
		return "", p.err.Error() + "; the lane was " + view.WaitMessage(p.lane.Status), "Remove what holds it up, or give it longer with --timeout."
	}
	stalled := meta.FindStatusCondition(p.lane.Status.Conditions, v1alpha1.ConditionStalled)
	// The condition adds how to retry, which is no use for a lane that is deleted.
	return stalled.Reason, stalled.Reason + ": " + cmp.Or(p.lane.Status.Obstacle, stalled.Message), adviceAgain
}

// merge gives each subject the result that tells most. Different failures all stay.
func merge(probes []*probe) []finding {
	var byPart [partProbe + 1][]finding
	for _, p := range probes {
		for at, findings := range p.findings() {
			for _, f := range findings {
				kept := byPart[at]
				switch i := slices.IndexFunc(kept, func(k finding) bool { return k.subject == f.subject }); {
				case i >= 0 && f.state > kept[i].state:
					kept[i] = f
				case i < 0, f.state == failed && !slices.Contains(kept, f):
					byPart[at] = append(kept, f)
				}
			}
		}
	}
	return slices.Concat(byPart[:]...)
}
