package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

const (
	// labelDoctor lets a person find the lanes of a doctor that was killed.
	labelDoctor = "lanekeeper.dev/doctor"
	// writeTimeout bounds a request that an interrupt must not cut short.
	writeTimeout = 30 * time.Second
)

// probe is one probe lane, and what came of it.
type probe struct {
	repository, agent string
	// mayBeOpen is set if the contract lets a probe go on in an open network.
	mayBeOpen bool

	// lane is as it was last seen. It is nil if it was never created.
	lane *v1alpha1.AgentLane
	// err is why there is no answer.
	err       error
	deleteErr error
}

// planProbes covers every repository and every agent with as few lanes as can do that.
func planProbes(c *v1alpha1.BackpressureContract) []*probe {
	repositories, agents := c.Spec.Repositories, c.Spec.Agents
	if len(repositories) == 0 {
		return nil
	}
	probes := make([]*probe, max(len(repositories), len(agents)))
	for i := range probes {
		probes[i] = &probe{
			repository: repositories[i%len(repositories)].URL,
			mayBeOpen:  c.Spec.Sandbox.NetworkIsolation == v1alpha1.NetworkIsolationBestEffort,
		}
		if len(agents) > 0 {
			probes[i].agent = agents[i%len(agents)].Name
		}
	}
	return probes
}

func probeLane(repository, agent string) *v1alpha1.AgentLane {
	return &v1alpha1.AgentLane{
		ObjectMeta: metav1.ObjectMeta{GenerateName: "doctor-", Labels: map[string]string{labelDoctor: "true"}},
		Spec:       v1alpha1.LaneSpec{Probe: true, Repository: repository, Agent: agent, Brief: "A probe by kubectl lane doctor."},
	}
}

// runProbe leaves no lane behind, however ctx ends.
func (ws doctor) runProbe(ctx context.Context, p *probe) {
	if ctx.Err() != nil {
		p.err = givenUp(ctx)
		return
	}
	// An abandoned request could still create the lane, under a name that nobody knows.
	creating, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
	defer cancel()
	if p.lane, _, p.err = ws.Create(creating, probeLane(p.repository, p.agent), false); p.err != nil {
		return
	}
	if p.lane, p.err = ws.Follow(ctx, p.lane, answered); p.err != nil && ctx.Err() != nil {
		p.err = givenUp(ctx)
	}

	deleting, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
	defer cancel()
	if err := ws.API.Delete().Namespace(ws.Namespace).Resource("agentlanes").Name(p.lane.Name).Do(deleting).Error(); !apierrors.IsNotFound(err) {
		p.deleteErr = err
	}
}

var errGivenUp = errors.New("no answer")

func givenUp(ctx context.Context) error {
	if errors.Is(ctx.Err(), context.Canceled) {
		return fmt.Errorf("%w: the command was interrupted", errGivenUp)
	}
	return fmt.Errorf("%w: %w", errGivenUp, context.Cause(ctx))
}

func answered(lane *v1alpha1.AgentLane) (bool, error) {
	conditions := lane.Status.Conditions
	return meta.IsStatusConditionTrue(conditions, v1alpha1.ConditionProbed) || meta.IsStatusConditionTrue(conditions, v1alpha1.ConditionStalled), nil
}
