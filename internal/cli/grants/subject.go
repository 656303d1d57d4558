package grants

import (
	"fmt"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	rbac "k8s.io/client-go/applyconfigurations/rbac/v1"
)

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
