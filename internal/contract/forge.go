package contract

import (
	"cmp"
	"errors"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// ToRead is the repository for a pod that only reads. Where the contract keeps
// pushing apart, it gets nothing that could write.
func (t Terms) ToRead() protocol.RepositoryAccess {
	repo := t.Repository
	own := cmp.Or(repo.Forge, &v1alpha1.Forge{})
	if repo.PushCredentials != nil {
		return access(repo, repo.Credentials, own.ReadCredentials)
	}
	return access(repo, repo.Credentials, cmp.Or(own.ReadCredentials, own.Credentials))
}

// ToWrite is the repository for a pod that pushes, or tells the forge something.
func (t Terms) ToWrite() protocol.RepositoryAccess {
	repo := t.Repository
	return access(repo, cmp.Or(repo.PushCredentials, repo.Credentials), cmp.Or(repo.Forge, &v1alpha1.Forge{}).Credentials)
}

func access(repo v1alpha1.Repository, forGit, forForge *v1alpha1.SecretReference) protocol.RepositoryAccess {
	r := protocol.RepositoryAccess{URL: repo.URL, Secret: secretName(forGit)}
	if f := repo.Forge; f != nil {
		r.Forge = &protocol.ForgeAccess{Type: string(f.Type), URL: f.URL, Secret: secretName(forForge), Branches: f.Branches, NoPipelines: f.Pipelines == v1alpha1.PipelinesNone}
	}
	return r
}

// SigningKey names the Secret that signs commits, if there is one.
func (t Terms) SigningKey() string { return secretName(t.Repository.SigningKey) }

func secretName(secret *v1alpha1.SecretReference) string {
	return cmp.Or(secret, &v1alpha1.SecretReference{}).Name
}

// ForgeAPI returns the root of the API of a repository's forge.
func ForgeAPI(repo v1alpha1.Repository) (string, error) {
	if repo.Forge == nil {
		return "", errors.New("the repository has no forge")
	}
	return forge.APIRoot(forge.Kind(repo.Forge.Type), repo.URL, repo.Forge.URL)
}

func validateForge(repo v1alpha1.Repository, roles []string, at *field.Path) field.ErrorList {
	f := repo.Forge
	if f == nil {
		return nil
	}
	var errs field.ErrorList
	if _, err := ForgeAPI(repo); err != nil {
		errs = append(errs, invalidAddress(at, err))
	}
	r, _ := giturl.Parse(repo.URL) // the caller has checked it
	hasPassword := (r.Scheme == "https" || r.Scheme == "http") && cmp.Or(repo.PushCredentials, repo.Credentials) != nil
	if f.Credentials == nil && !hasPassword {
		errs = append(errs, field.Required(at.Child("credentials"), "git has no password here that could serve as the token: name a Secret with token, or with app-id and private-key"))
	}
	for i, branch := range f.Branches {
		if _, err := path.Match(branch, ""); err != nil || branch == "" {
			errs = append(errs, field.Invalid(at.Child("branches").Index(i), branch, "must be a branch's name, or a pattern such as release/*"))
		}
	}
	return slices.Concat(errs, validatePullRequest(*f, at.Child("pullRequest")), validateFollowing(*f, roles, at))
}
