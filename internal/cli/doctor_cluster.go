package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/lane/refusal"
)

const (
	adviceInstall = "Apply the manifests of this release of Lanekeeper again."
	adviceManager = "See whether the manager is running, with `kubectl get pods -n lanekeeper-system`, and read its log."
	adviceAgain   = "Remove the cause that it names, and run this again."
	adviceRole    = "Ask for the ClusterRole lanekeeper-lane-author in this namespace."

	// unlistedRepository is in a domain that is reserved never to exist. Nothing connects to it.
	unlistedRepository = "https://doctor.invalid/unlisted.git"
)

func (ws doctor) checkAPI(ctx context.Context) finding {
	const subject = "API"
	var served metav1.APIResourceList
	switch err := ws.API.Get().Do(ctx).Into(&served); {
	case apierrors.IsNotFound(err):
		return finding{failed, subject, "this cluster does not serve " + v1alpha1.GroupVersion.String(), "Choose another --context, or install Lanekeeper."}
	case err != nil:
		return finding{failed, subject, err.Error(), "See whether kubectl reaches the cluster: `kubectl version`."}
	}
	kinds := []string{"agentlanes", "backpressurecontracts", "evidence"}
	missing := slices.DeleteFunc(slices.Clone(kinds), func(name string) bool {
		return slices.ContainsFunc(served.APIResources, func(r metav1.APIResource) bool { return r.Name == name })
	})
	if len(missing) > 0 {
		return finding{failed, subject, "there is no CRD for " + strings.Join(missing, " or "), adviceInstall}
	}
	return finding{state: healthy, subject: subject, detail: "serves " + strings.Join(kinds, ", ")}
}

// checkRefusal tells webhooks that judge from webhooks that are absent, which admit everything.
func (ws doctor) checkRefusal(ctx context.Context) finding {
	const subject = "validating webhook"
	switch _, _, err := ws.Create(ctx, probeLane(unlistedRepository, ""), true); {
	case err == nil:
		return finding{failed, subject, "a lane for a repository that no contract lists was admitted, so nothing is judged at admission", adviceInstall}
	case apierrors.HasStatusCause(err, refusal.NoContract):
		return finding{state: healthy, subject: subject, detail: "refuses a lane for a repository that no contract lists"}
	default:
		return finding{failed, subject, err.Error(), adviceForRequest(err)}
	}
}

func (ws doctor) checkAdmission(ctx context.Context, probes []*probe) finding {
	const subject = "mutating webhook"
	if len(probes) == 0 {
		return finding{state: notTried, subject: subject, detail: "there is no contract under which a lane would be admitted"}
	}
	switch lane, _, err := ws.Create(ctx, probeLane(probes[0].repository, probes[0].agent), true); {
	case refusal.Of(err) != nil && !apierrors.IsInvalid(err): // the contract's own section tells why
		return finding{state: notTried, subject: subject, detail: "the trial lane was refused"}
	case err != nil:
		return finding{failed, subject, err.Error(), adviceForRequest(err)}
	case lane.Annotations[v1alpha1.AnnotationLedger] == "":
		return finding{failed, subject, "a lane was admitted without a ledger, so no decision would be recorded", adviceInstall}
	}
	return finding{state: healthy, subject: subject, detail: "gives a new lane its ledger"}
}

func adviceForRequest(err error) string { return cmp.Or(remedy(err).doctor, adviceAgain) }

// findContracts fails if there is nothing to probe, because that would prove nothing.
func (ws doctor) findContracts(ctx context.Context, names []string) ([]v1alpha1.BackpressureContract, finding) {
	const subject = "contracts"
	contracts, err := ws.Contracts(ctx)
	if err != nil {
		return nil, finding{failed, subject, err.Error(), adviceForRequest(err)}
	}
	all := pluck(contracts, func(c v1alpha1.BackpressureContract) string { return c.Name })
	chosen := slices.DeleteFunc(contracts, func(c v1alpha1.BackpressureContract) bool { return len(names) > 0 && !slices.Contains(names, c.Name) })
	slices.Reverse(all)
	has := fmt.Sprintf("namespace %s has %s", ws.Namespace, command.Choices(all))
	switch {
	case len(names) > 0 && len(chosen) == 0:
		return nil, finding{failed, subject, fmt.Sprintf("there is no contract %q; %s", names[0], has), "Name one of them, or another workspace with -n."}
	case !slices.ContainsFunc(chosen, func(c v1alpha1.BackpressureContract) bool { return len(c.Spec.Repositories) > 0 }):
		return chosen, finding{failed, subject, "there is no repository to probe; " + has, "Name a workspace with -n, and a contract that lists a repository."}
	}
	return chosen, finding{state: healthy, subject: subject, detail: has}
}
