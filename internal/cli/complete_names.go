package cli

import (
	"context"
	"encoding/json"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	laneclient "github.com/lanekeeper/lanekeeper/internal/lane/client"
	"github.com/lanekeeper/lanekeeper/internal/lane/view"
)

func laneNames(ctx context.Context, ws *laneclient.Client, _ []string) ([]string, error) {
	lanes, err := ws.Lanes(ctx, "")
	return pluck(lanes, func(l v1alpha1.AgentLane) string { return l.Name }), err
}

func namespaceNames(ctx context.Context, ws *laneclient.Client, _ []string) ([]string, error) {
	var list metav1.PartialObjectMetadataList
	data, err := ws.API.Get().AbsPath("/api/v1/namespaces").Do(ctx).Raw()
	if err == nil {
		err = json.Unmarshal(data, &list)
	}
	return pluck(list.Items, func(n metav1.PartialObjectMetadata) string { return n.Name }), err
}

var (
	requirementNames = fromRequirements(func(r v1alpha1.Requirement) string { return r.Name })
	checkNames       = fromRequirements(func(r v1alpha1.Requirement) string {
		if r.Type != v1alpha1.EvidenceCheck && r.Type != v1alpha1.EvidenceExternal || strings.Contains(r.Name, "/") {
			return ""
		}
		return r.Name
	})
	roleNames = fromRequirements(func(r v1alpha1.Requirement) string {
		if role, ok := strings.CutPrefix(r.Name, "signoff/"); ok && r.State != v1alpha1.StateSkipped {
			return role
		}
		return ""
	})
)

// fromRequirements reads the lane that the first argument names.
func fromRequirements(name func(v1alpha1.Requirement) string) nameSource {
	return func(ctx context.Context, ws *laneclient.Client, args []string) ([]string, error) {
		if len(args) == 0 {
			return nil, nil
		}
		lane, err := ws.Lane(ctx, laneName(args[0]))
		if err != nil {
			return nil, err
		}
		return pluck(lane.Status.Requirements, name), nil
	}
}

func fromContracts(pick func(view.Names) []string) nameSource {
	return func(ctx context.Context, ws *laneclient.Client, _ []string) ([]string, error) {
		contracts, err := ws.Contracts(ctx)
		return pick(view.NamesIn(contracts...)), err
	}
}

func pluck[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}
