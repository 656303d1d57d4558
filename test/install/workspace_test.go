package install

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/lanekeeper/lanekeeper/internal/cli"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// addWorkspace runs a pipeline that starts with kubectl lane, whose part runs in this process.
func (sh *shell) addWorkspace(pipeline string) {
	sh.t.Helper()
	plugin, apply, _ := strings.Cut(strings.ReplaceAll(pipeline, "\\\n", ""), "|")
	streams, _, out, errOut := genericiooptions.NewTestIOStreams()
	if cli.Run(sh.t.Context(), strings.Fields(plugin)[2:], streams) != 0 {
		sh.t.Fatal(errOut)
	}
	sh.run(fmt.Sprintf("%s <<'END'\n%sEND", strings.TrimSpace(apply), out))
}

func TestAddingAWorkspace(t *testing.T) {
	sh, admin := newCluster(t)
	sh.run(sh.documented("install-with-kubectl"))
	sh.addWorkspace(sh.documented("add-workspace"))
	expect.Equal(t, "Pod Security", sh.run(`kubectl get namespaces --selector pod-security.kubernetes.io/enforce=restricted --field-selector metadata.name=shop --output name`), "namespace/shop\n")

	const ours = "lanekeeper.dev"
	actions := []authorizationv1.ResourceAttributes{
		{Verb: "get", Group: ours, Resource: "agentlanes"},
		{Verb: "patch", Group: ours, Resource: "agentlanes"},
		{Verb: "create", Group: ours, Resource: "agentlanes"},
		{Verb: "create", Group: ours, Resource: "backpressurecontracts"},
		{Verb: "create", Resource: "secrets"},
		{Verb: "create", Resource: "pods"},
		{Verb: "signoff", Group: ours, Resource: "reviewers", Name: "security"},
		{Verb: "signoff", Group: ours, Resource: "reviewers", Name: "maintainer"},
	}
	may := func(namespace, name string) (allowed []string) {
		for _, action := range actions {
			action.Namespace = namespace
			review := authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{User: name, ResourceAttributes: &action}}
			if group, ok := strings.CutPrefix(name, "member of "); ok {
				review.Spec.Groups = []string{group}
			}
			expect.NoError(t, admin.Create(t.Context(), &review))
			if review.Status.Allowed {
				allowed = append(allowed, strings.TrimSpace(action.Verb+" "+action.Resource+" "+action.Name))
			}
		}
		return allowed
	}
	// The authorizer reads from a cache, so a wrong answer counts only once it has lasted.
	wantRights := func(name string, want []string) {
		expect.Poll(time.Minute, func() bool { return slices.Equal(may("shop", name), want) })
		expect.Equal(t, name, may("shop", name), want)
	}
	owner := []string{"get agentlanes", "patch agentlanes", "create agentlanes", "create backpressurecontracts", "create secrets"}
	for name, want := range map[string][]string{
		"member of platform":             append(slices.Clone(owner), "signoff reviewers maintainer"),
		"member of developers":           {"get agentlanes", "patch agentlanes", "create agentlanes"},
		"system:serviceaccount:shop:ci":  {"get agentlanes", "patch agentlanes", "create agentlanes"},
		"member of security-team":        {"get agentlanes", "patch agentlanes", "signoff reviewers security"},
		"auditor@example.com":            {"get agentlanes"},
		"platform":                       nil,
		"system:serviceaccount:tools:ci": nil,
	} {
		wantRights(name, want)
		expect.Equal(t, name+" elsewhere", may("default", name), nil)
	}

	sh.addWorkspace("kubectl lane workspace shop --owner serviceaccount:tools:ci | kubectl apply -f -")
	wantRights("system:serviceaccount:tools:ci", owner)
	for _, name := range []string{"member of developers", "auditor@example.com"} {
		wantRights(name, nil)
	}
	wantRights("member of platform", []string{"signoff reviewers maintainer"})
	wantRights("member of security-team", []string{"signoff reviewers security"})
	sh.run("kubectl delete rolebinding lanekeeper-signoff-security --namespace shop")
	wantRights("member of security-team", nil)
}
