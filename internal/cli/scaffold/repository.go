package scaffold

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
)

var notInNames = regexp.MustCompile(`[^a-z0-9]+`)

// repository returns an address without its credentials, and a name for its contract.
func repository(address string) (clean, name string, err error) {
	if u, err := url.Parse(address); err == nil && u.User != nil {
		if u.Scheme == "ssh" {
			u.User = url.User(u.User.Username())
		} else {
			u.User = nil // a token often stands in the user's place
		}
		address = u.String()
	}
	parsed, err := giturl.Parse(address)
	if err != nil {
		return "", "", fmt.Errorf("the repository's address %w; give the one that pods can reach with --repository", err)
	}
	name = notInNames.ReplaceAllString(path.Base(parsed.Key), "-")
	name = strings.Trim(name[:min(len(name), validation.DNS1123LabelMaxLength)], "-")
	return address, cmp.Or(name, "repository"), nil
}

// Forges lists the values of Request.Forge.
func Forges() []string {
	return v1alpha1.Strings([]v1alpha1.ForgeType{v1alpha1.ForgeGitHub, v1alpha1.ForgeGitLab, v1alpha1.ForgeGitea})
}

// access gives git and the forge one Secret.
func access(address, secret, forge string) (v1alpha1.Repository, error) {
	repo := v1alpha1.Repository{URL: address, Credentials: &v1alpha1.SecretReference{Name: secret}}
	if forge == "" {
		return repo, nil
	}
	i := slices.IndexFunc(Forges(), func(kind string) bool { return strings.EqualFold(forge, kind) })
	if i < 0 {
		return repo, fmt.Errorf("--forge %q: choose GitHub, GitLab or Gitea", forge)
	}
	repo.Forge = &v1alpha1.Forge{Type: v1alpha1.ForgeType(Forges()[i]), Until: v1alpha1.UntilMerged}
	if parsed, _ := giturl.Parse(address); !strings.HasPrefix(parsed.Scheme, "http") { // git has no password to serve as the token
		repo.Forge.Credentials = repo.Credentials
	}
	return repo, nil
}

func validName(flag, name string) error {
	if name != "" && len(validation.IsDNS1123Subdomain(name)) > 0 {
		return fmt.Errorf("%s %q: use lower-case letters, digits, dots and dashes", flag, name)
	}
	return nil
}
