package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/reason"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/git/lfs"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/runner/proxy"
)

// secret is the directory at which a Secret is mounted. It is empty if the Secret does not exist.
type secret string

func (s secret) key(name string) string {
	value, _ := os.ReadFile(filepath.Join(string(s), name)) // which keys are needed is for the caller to say
	return string(value)
}

func (s secret) forGit() git.Credentials {
	return git.Credentials{
		Username: s.key("username"), Password: s.key("password"), CA: s.key("ca.crt"),
		SSHKey: s.key("ssh-privatekey"), KnownHosts: s.key("known_hosts"),
	}
}

// connect prepares git to reach a repository, with its Secret or else as its forge's client.
func (j *job) connect(ctx context.Context, repo protocol.RepositoryAccess, mounted secret) (git.Remote, error) {
	creds := mounted.forGit()
	invalid := func(message string) error {
		return &protocol.Problem{Obstacle: reason.GitCredentialsInvalid, Message: message}
	}
	lacks := gitLack(repo, mounted)
	if repo.Secret != "" && creds == (git.Credentials{}) {
		return git.Remote{}, invalid(lacks)
	}
	if creds.Password == "" && repo.Forge != nil && repo.Forge.Secret != "" && strings.HasPrefix(strings.ToLower(repo.URL), "https://") {
		client, err := j.forgeClient(ctx, repo)
		if err != nil {
			return git.Remote{}, err
		}
		if creds.Username, creds.Password, err = client.GitCredentials(ctx); err != nil {
			return git.Remote{}, forgeProblem("getting a token for git", err)
		}
		creds.CA, lacks = cmp.Or(creds.CA, secret(protocol.ForgeSecretDir).key("ca.crt")), ""
	}
	network, err := proxy.Connect(ctx, j.Task, j.store, nil)
	if err != nil {
		return git.Remote{}, err
	}
	creds.CA = network.GitCA(creds.CA)
	var via git.Proxy
	if via.Address, err = network.GitProxy(ctx, repo.URL); err != nil {
		return git.Remote{}, err
	}
	if via.Address != "" {
		via.Command = fmt.Sprintf("%s %s %s %%h %%p", protocol.ImageRunner, protocol.CommandTunnel, via.Address)
	}
	private, err := os.MkdirTemp(j.scratch, "remote")
	if err != nil {
		return git.Remote{}, err
	}
	host, err := git.Connect(repo.URL, creds, via, private)
	if errors.Is(err, git.ErrSSHKeys) {
		return git.Remote{}, invalid(lacks)
	} else if err != nil {
		return git.Remote{}, invalid(err.Error())
	}
	return host.Explaining(lacks), nil
}

// gitLack says what a repository's Secret lacks for its kind of URL, or returns "".
func gitLack(repo protocol.RepositoryAccess, mounted secret) string {
	wanted, other, hint := []string{"username", "password"}, "ssh-privatekey", "; an SSH key needs an ssh:// URL"
	if address, _ := giturl.Parse(repo.URL); address.Scheme == "ssh" {
		wanted, other, hint = []string{"ssh-privatekey", "known_hosts"}, "password", "; a password needs an https:// URL"
	}
	missing := strings.Join(slices.DeleteFunc(wanted, mounted.holds), " and ")
	switch {
	case repo.Secret == "":
		return "the contract names no Secret with " + missing + " in the repository's credentials"
	case missing == "":
		return ""
	case mounted.holds(other):
		return mounted.lacks(repo.Secret, missing) + hint
	}
	return mounted.lacks(repo.Secret, missing)
}

// hostProblem marks the errors that trying again would only repeat.
func hostProblem(doing string, err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, git.ErrRejected) && forge.RefusedWorkflows(err) {
		return workflowsProblem(doing + ": the branch changes")
	}
	for _, known := range []struct {
		err              error
		obstacle, advice string
	}{
		{git.ErrAccess, reason.GitAccessRefused, "check the repository's URL and its Secret"},
		{git.ErrNoSuchRef, reason.RefNotFound, "create it, or correct the lane"},
		{git.ErrUnrelated, reason.UnrelatedHead, "name in spec.ref the branch that it was made from"},
		{git.ErrBranchExists, reason.BranchExists, "delete the branch, or create the lane under another name"},
		{git.ErrBranchMoved, reason.BranchMoved, "what it gained has not been verified, so cancel this lane and continue the branch with a new one"},
		{git.ErrBaseRewritten, reason.BaseRewritten, "move the work to the branch's new tip with kubectl lane rebase"},
		{git.ErrSigningKey, reason.SigningKeyInvalid, "the Secret must exist, and its ssh-privatekey must have no passphrase"},
		{git.ErrRejected, reason.PushRejected, "check the host's rules for this branch"},
		{lfs.ErrUnavailable, reason.LFSUnavailable, "turn LFS on for the repository and give it room, or keep the change's files out of LFS"},
		{gatewayclient.ErrTooLarge, reason.RepositoryTooLarge, "start from a smaller commit"},
	} {
		if errors.Is(err, known.err) {
			return &protocol.Problem{Obstacle: known.obstacle, Message: fmt.Sprintf("%s: %v; %s", doing, err, known.advice)}
		}
	}
	return fmt.Errorf("%s: %w", doing, err)
}

// holds reports whether a key has a value that is not blank.
func (s secret) holds(key string) bool { return text.Trim(s.key(key)) != "" }

// lacks says that the Secret has no value for what is wanted, and which keys it has.
func (s secret) lacks(name, wanted string) string {
	var keys []string
	entries, _ := os.ReadDir(string(s))
	for _, entry := range entries {
		switch key := entry.Name(); {
		case strings.HasPrefix(key, ".."): // the kubelet's own
		case s.holds(key):
			keys = append(keys, key)
		default:
			keys = append(keys, key+" (empty)")
		}
	}
	if len(keys) == 0 {
		return fmt.Sprintf("the Secret %s does not exist, or has no keys: it needs %s", name, wanted)
	}
	return fmt.Sprintf("the Secret %s lacks %s; its keys are: %s", name, wanted, text.Line(strings.Join(keys, ", "), 400))
}
