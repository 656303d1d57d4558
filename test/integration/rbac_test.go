package integration

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/internal/pki/certs"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

var ours = client.MatchingLabels{"app.kubernetes.io/name": "lanekeeper"}

func TestShippedRoles(t *testing.T) {
	w := newWorkspace(t)
	const read = "get list watch"
	for u, want := range map[*user]map[string]string{
		w.viewer:   {"agentlanes": read, "backpressurecontracts": read, "evidence": read},
		w.reviewer: {"agentlanes": read + " patch", "backpressurecontracts": read, "evidence": read},
		w.attester: {"agentlanes": read, "evidence": "create"},
		w.author:   {"agentlanes": read + " create update patch delete", "backpressurecontracts": read, "evidence": read},
		w.owner:    {"agentlanes": read + " patch amend", "backpressurecontracts": read + " create update patch delete", "evidence": read},
	} {
		got := map[string]string{}
		for _, name := range []string{"agentlanes", "agentlanes/status", "backpressurecontracts", "backpressurecontracts/status", "evidence", "reviewers", "checks"} {
			resource, subresource, _ := strings.Cut(name, "/")
			for verb := range strings.FieldsSeq(read + " create update patch delete amend signoff bypass attest") {
				if w.allowed(t, u.name, authorizationv1.ResourceAttributes{
					Namespace: w.name, Verb: verb, Group: "lanekeeper.dev", Resource: resource, Subresource: subresource,
				}) {
					got[name] = strings.TrimSpace(got[name] + " " + verb)
				}
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", u.name, diff)
		}
	}
}

// No controller aggregates roles here, so this reads the labels that one would.
func TestAggregationAndWildcards(t *testing.T) {
	c := sharedCluster(t)
	var (
		clusterRoles rbacv1.ClusterRoleList
		roles        rbacv1.RoleList
		rules        []rbacv1.PolicyRule
	)
	expect.NoError(t, c.admin.List(t.Context(), &clusterRoles, ours))
	expect.NoError(t, c.admin.List(t.Context(), &roles, ours))
	got := map[string][]string{}
	for _, role := range clusterRoles.Items {
		rules = append(rules, role.Rules...)
		for label := range role.Labels {
			if into, ok := strings.CutPrefix(label, "rbac.authorization.k8s.io/aggregate-to-"); ok {
				got[into] = append(got[into], role.Name)
			}
		}
	}
	if diff := cmp.Diff(map[string][]string{"view": {"lanekeeper-viewer"}, "edit": {"lanekeeper-lane-author"}}, got); diff != "" {
		t.Errorf("aggregation (-want +got):\n%s", diff)
	}
	for _, role := range roles.Items {
		rules = append(rules, role.Rules...)
	}
	for _, rule := range rules {
		if strings.Contains(strings.Join(slices.Concat(rule.APIGroups, rule.Resources, rule.Verbs, rule.NonResourceURLs), ""), "*") {
			t.Errorf("a rule has a wildcard: %v", rule)
		}
	}
}

func TestOperatorRights(t *testing.T) {
	c := sharedCluster(t)
	for _, tc := range []struct {
		user, verb, resource, namespace, name string
		want                                  bool
	}{
		{managerUser, "update", "secrets", operatorNamespace, certs.WebhookSecret, true},
		{managerUser, "get", "secrets", operatorNamespace, "other", false},
		{managerUser, "get", "secrets", "default", certs.WebhookSecret, false},
		{managerUser, "list", "secrets", "default", "", false},
		{managerUser, "create", "pods/exec", "default", "", false},
		{gatewayUser, "get", "secrets", operatorNamespace, certs.GatewaySecret, true},
		{gatewayUser, "update", "secrets", operatorNamespace, certs.GatewaySecret, false},
		{gatewayUser, "get", "secrets", operatorNamespace, certs.KeysSecret, true},
		{gatewayUser, "update", "secrets", operatorNamespace, certs.KeysSecret, false},
		{gatewayUser, "get", "secrets", operatorNamespace, certs.WebhookSecret, false},
		{gatewayUser, "get", "secrets", operatorNamespace, "lanekeeper-network", true},
		{gatewayUser, "get", "secrets", "default", "lanekeeper-network", false},
		{gatewayUser, "create", "pods", "default", "", false},
		{"anyone", "get", "services/proxy", operatorNamespace, "https:lanekeeper-gateway:https", true},
		{"anyone", "create", "services/proxy", operatorNamespace, "https:lanekeeper-gateway:https", false},
		{"anyone", "get", "services/proxy", operatorNamespace, "https:lanekeeper-webhook:https", false},
	} {
		resource, subresource, _ := strings.Cut(tc.resource, "/")
		if got := c.allowed(t, tc.user, authorizationv1.ResourceAttributes{
			Namespace: tc.namespace, Verb: tc.verb, Resource: resource, Subresource: subresource, Name: tc.name,
		}); got != tc.want {
			t.Errorf("%+v: allowed = %t", tc, got)
		}
	}
}
