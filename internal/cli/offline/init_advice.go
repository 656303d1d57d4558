package offline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli/scaffold"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// initAdvice says what was found, and what is left to do.
func initAdvice(draft *scaffold.Draft, kubeContext string) string {
	c := draft.Contract
	var target, checks []string
	if c.Namespace != "" {
		target = append(target, "-n", c.Namespace)
	}
	if kubeContext != "" {
		target = append(target, "--context", kubeContext)
	}
	for _, check := range c.Spec.Checks {
		checks = append(checks, check.Name)
	}

	var b strings.Builder
	if missing := draft.Missing(); len(missing) > 0 {
		fmt.Fprintf(&b, "Contract %s: %s. This is a skeleton: save it, and fill in spec.%s before you apply it.\n", c.Name, draft.Found, strings.Join(missing, " and spec."))
	} else {
		fmt.Fprintf(&b, "Contract %s: %s. Checks: %s.\n", c.Name, draft.Found, strings.Join(checks, ", "))
	}
	for _, note := range draft.Notes {
		fmt.Fprintln(&b, "Note:", note)
	}

	repo := c.Spec.Repositories[0]
	keys := []string{"--from-file", "password=git-token.txt"}
	if strings.HasPrefix(giturl.URL(repo.URL), "ssh://") {
		keys = []string{"--from-file", "ssh-privatekey=deploy-key", "--from-file", "known_hosts=known_hosts"}
	}
	allow := "a push"
	if repo.Forge != nil {
		allow = "a push, a pull request, a comment and a commit status"
		b.WriteString("A lane will stay with its pull request until that is merged or closed. For an approval there to count as a sign-off,\n" +
			"fill in forge.roles and forge.users; `kubectl auth whoami` tells each person their name in the cluster.\n")
		if repo.Forge.Type == v1alpha1.ForgeGitea {
			allow += ",\nwith the scopes write:repository, write:issue, read:user and read:organization"
		}
		if repo.Forge.Credentials != nil {
			keys = append(keys, "--from-file", "token=forge-token.txt")
		}
	} else {
		b.WriteString("A lane will push a branch. For a pull request too, add --forge GitHub, GitLab or Gitea.\n")
	}
	create := func(secret string, keys []string) {
		fmt.Fprintln(&b, " ", text.ShellLine(slices.Concat([]string{"kubectl", "create", "secret", "generic", secret}, keys, target)))
	}
	fmt.Fprintf(&b, "\nUnless you have already, put the credentials in a Secret. They must allow %s:\n", allow)
	if model := c.Spec.Agents[0].Model; model != nil {
		key := []string{"--from-file", model.Credentials.Key + "=model-key.txt"}
		if model.Credentials.Name == repo.Credentials.Name {
			keys = append(keys, key...)
		} else {
			create(model.Credentials.Name, key)
		}
	}
	create(repo.Credentials.Name, keys)
	fmt.Fprintf(&b, "Once the contract is applied, start a lane:\n  %s\n", text.ShellLine(append([]string{"kubectl", "lane", "run", "WHAT TO CHANGE", "--wait"}, target...)))
	return text.Printable(b.String())
}
