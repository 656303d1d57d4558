// Package grants writes the manifest of a workspace: a namespace, and who may do what in it.
package grants

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	core "k8s.io/client-go/applyconfigurations/core/v1"
	rbac "k8s.io/client-go/applyconfigurations/rbac/v1"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// maxRole is the limit of a v1alpha1.Name.
const maxRole = 40

// Workspace lists people as KIND:NAME, and reviewers as ROLE=KIND:NAME.
type Workspace struct {
	Name                                string
	Owners, Authors, Reviewers, Viewers []string
}

// Manifest returns YAML for kubectl apply. It holds a binding even for nobody,
// so that applying it takes the role from those who are no longer named.
func (w Workspace) Manifest() ([]byte, error) {
	if !isLabel(w.Name) {
		return nil, fmt.Errorf("%q cannot name a namespace: use at most 63 lower-case letters, digits and hyphens", w.Name)
	}
	if w.Name == "lanekeeper-system" || strings.HasPrefix(w.Name, "kube-") {
		return nil, fmt.Errorf("%s cannot be a workspace, because its owners would read the Secrets there: choose another name", w.Name)
	}
	byRole, reviewers := map[string][]string{}, []string{}
	for _, entry := range w.Reviewers {
		role, person, found := strings.Cut(entry, "=")
		if !found || !isLabel(role) || len(role) > maxRole {
			return nil, fmt.Errorf("the reviewer %q needs a role as a contract names it: write ROLE=WHO, as in security=group:security-team", entry)
		}
		byRole[role], reviewers = append(byRole[role], person), append(reviewers, person)
	}

	m := manifest{namespace: w.Name}
	m.add(yaml.Marshal(core.Namespace(w.Name).WithLabels(map[string]string{"pod-security.kubernetes.io/enforce": "restricted"})))
	m.bind("ClusterRole", "lanekeeper-contract-owner", w.Owners)
	// A contract can mount any Secret of its workspace, so this gives its owner no further reach.
	m.grant("lanekeeper-secrets", w.Owners, rbac.PolicyRule().
		WithAPIGroups("").WithResources("secrets").WithVerbs("get", "list", "create", "update", "patch", "delete"))
	m.bind("ClusterRole", "lanekeeper-lane-author", slices.Concat(w.Owners, w.Authors))
	m.bind("ClusterRole", "lanekeeper-viewer", w.Viewers)
	m.bind("ClusterRole", "lanekeeper-reviewer", reviewers)
	for _, role := range slices.Sorted(maps.Keys(byRole)) {
		m.grant("lanekeeper-signoff-"+role, byRole[role], rbac.PolicyRule().
			WithAPIGroups(v1alpha1.GroupVersion.Group).WithResources("reviewers").WithResourceNames(role).WithVerbs("signoff"))
	}
	if m.err != nil {
		return nil, m.err
	}
	if len(w.Owners) == 0 {
		return nil, errors.New("name who writes the workspace's contracts, as in --owner group:platform")
	}
	return bytes.Join(m.documents, []byte("---\n")), nil
}

// manifest collects documents, and keeps the first error.
type manifest struct {
	namespace string
	documents [][]byte
	err       error
}

func (m *manifest) add(document []byte, err error) {
	if m.err == nil {
		m.documents, m.err = append(m.documents, document), err
	}
}

func (m *manifest) grant(role string, people []string, rule *rbac.PolicyRuleApplyConfiguration) {
	m.add(yaml.Marshal(rbac.Role(role, m.namespace).WithRules(rule)))
	m.bind("Role", role, people)
}

func (m *manifest) bind(kind, role string, people []string) {
	binding := rbac.RoleBinding(role, m.namespace).WithRoleRef(rbac.RoleRef().WithAPIGroup(rbacv1.GroupName).WithKind(kind).WithName(role))
	for _, person := range slices.Compact(slices.Sorted(slices.Values(people))) {
		subject, err := parseSubject(person, m.namespace)
		if err != nil {
			m.add(nil, err)
			return
		}
		binding.WithSubjects(subject)
	}
	m.add(yaml.Marshal(binding))
}

// parseSubject reads KIND:NAME. The kind is required, since a group taken for a user would silently get nothing.
func parseSubject(text, workspace string) (*rbac.SubjectApplyConfiguration, error) {
	switch kind, name, _ := strings.Cut(text, ":"); {
	case name == "":
	case kind == "user":
		return rbac.Subject().WithAPIGroup(rbacv1.GroupName).WithKind(rbacv1.UserKind).WithName(name), nil
	case kind == "group":
		return rbac.Subject().WithAPIGroup(rbacv1.GroupName).WithKind(rbacv1.GroupKind).WithName(name), nil
	case kind == "serviceaccount":
		namespace, account, elsewhere := strings.Cut(name, ":")
		if !elsewhere {
			namespace, account = workspace, name
		}
		if isLabel(namespace) && len(validation.IsDNS1123Subdomain(account)) == 0 {
			return rbac.Subject().WithKind(rbacv1.ServiceAccountKind).WithNamespace(namespace).WithName(account), nil
		}
	}
	return nil, fmt.Errorf("%q names nobody: write user:NAME, group:NAME or serviceaccount:[NAMESPACE:]NAME", text)
}

func isLabel(name string) bool { return len(validation.IsDNS1123Label(name)) == 0 }
