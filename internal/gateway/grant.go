package gateway

import (
	"fmt"
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
	"github.com/lanekeeper/lanekeeper/internal/lane/steps"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// grant is what a run may reach.
type grant struct {
	step  v1alpha1.Step
	terms contract.Terms
	// forges is set for a watcher, which has no step or terms and reaches nothing else.
	forges map[egress.Destination]bool
}

// grantTo gives a reviewer its own agent's model, and not that of the lane's.
func grantTo(run *v1alpha1.Run, terms contract.Terms) grant {
	if run.Step == v1alpha1.StepReview {
		terms = terms.ForMember(run.Member)
	}
	return grant{step: run.Step, terms: terms}
}

// forbidden is why a destination is refused. The lane records it.
type forbidden string

func (f forbidden) Error() string { return string(f) }

func forbid(format string, args ...any) error { return forbidden(fmt.Sprintf(format, args...)) }

// permit judges a destination by its name.
func (g grant) permit(purpose protocol.Purpose, d egress.Destination) error {
	if g.forges != nil {
		if purpose != protocol.PurposeForge || !g.forges[d] {
			return forbid("%s is not the API of a forge whose pull requests the workspace watches", d)
		}
		return nil
	}
	if !slices.Contains(steps.Of(g.step).Egress, purpose) {
		return forbid("a %s run may not connect for the purpose %.20q", g.step, purpose)
	}
	name, sandbox := g.terms.Contract.Name, g.terms.Contract.Spec.Sandbox
	leadsThere := func(address string) bool {
		there, err := egress.OfURL(address)
		return err == nil && there == d
	}
	switch purpose {
	case protocol.PurposeEgress:
		if !egress.Listed(sandbox.Egress, d) {
			return forbid("%s is not in sandbox.egress of the contract %s: its owner can add it", d, name)
		}
	case protocol.PurposeRegistry:
		if !slices.ContainsFunc(sandbox.Registries, func(r v1alpha1.Registry) bool { return leadsThere(r.URL) }) {
			return forbid("%s is not in sandbox.registries of the contract %s", d, name)
		}
	case protocol.PurposeModel:
		if model := contract.Model(g.terms.Agent); model == nil || !leadsThere(model.BaseURL) {
			return forbid("%s is not the model.baseURL of the agent %s in the contract %s", d, g.terms.Agent.Name, name)
		}
	case protocol.PurposeEmbeddings:
		if e := g.terms.Memory(v1alpha1.LaneSpec{}).Embeddings; e == nil || !leadsThere(e.BaseURL) {
			return forbid("%s is not context.memory.embeddings.baseURL of the contract %s", d, name)
		}
	case protocol.PurposeForge:
		if host, err := g.forgeHost(); err != nil || host != d {
			return forbid("%s is not the API of the repository's forge in the contract %s", d, name)
		}
	case protocol.PurposeGit:
		if team := g.terms.Contract.Spec.Context.Directives; team != nil && g.step == v1alpha1.StepPrepare && leadsThere(giturl.URL(team.URL)) {
			return nil
		}
		listed := func(s v1alpha1.Submodule) bool { return leadsThere(giturl.URL(s.URL)) }
		if g.step == v1alpha1.StepPrepare && slices.ContainsFunc(g.terms.Contract.Spec.Checkout.Submodules, listed) {
			return nil
		}
		heldOut := func(s protocol.HeldOutSource) bool { return leadsThere(giturl.URL(s.Repository.URL)) }
		if g.step == v1alpha1.StepPrepare && slices.ContainsFunc(g.terms.Checkout().HeldOut, heldOut) {
			return nil
		}
		// An LFS server may keep its content on another host, or be on another port than SSH.
		if (g.step == v1alpha1.StepPrepare || g.step == v1alpha1.StepPublish) && egress.Listed(sandbox.Egress, d) {
			return nil
		}
		if host, err := g.gitHost(); err != nil || host != d {
			return forbid("%s is not the host of the lane's repository", d)
		}
	}
	return nil
}

func (g grant) gitHost() (egress.Destination, error) {
	return egress.OfURL(giturl.URL(g.terms.Repository.URL))
}

func (g grant) forgeHost() (egress.Destination, error) {
	api, err := contract.ForgeAPI(g.terms.Repository)
	if err != nil {
		return egress.Destination{}, err
	}
	return egress.OfURL(api)
}
