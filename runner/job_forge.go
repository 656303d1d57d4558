package runner

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/lanekeeper/lanekeeper/api/reason"
	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
	"github.com/lanekeeper/lanekeeper/runner/proxy"
)

// forgePatience is short, because the controller can wait without holding a pod.
const forgePatience = 20 * time.Second

// forgeClient reaches the forge of the lane's repository, which must have one.
func (j *job) forgeClient(ctx context.Context, repo protocol.RepositoryAccess) (_ *forge.Client, err error) {
	if j.forge == nil {
		j.forge, err = j.signIn(ctx, repo, protocol.GitSecretDir)
	}
	return j.forge, err
}

func (j *job) signIn(ctx context.Context, repo protocol.RepositoryAccess, ofGit secret) (*forge.Client, error) {
	creds, ca, err := forgeCredentials(repo, ofGit, protocol.ForgeSecretDir)
	if err != nil {
		return nil, err
	}
	network, err := proxy.Connect(ctx, j.Task, j.store, nil)
	if err != nil {
		return nil, err
	}
	client, err := forge.Connect(ctx, forge.Config{
		Kind: forge.Kind(repo.Forge.Type), RepositoryURL: repo.URL, APIURL: repo.Forge.URL,
		Credentials: creds, HTTP: &http.Client{Transport: network.ForgeTransport(ca)}, Patience: forgePatience,
		NoPipelines: repo.Forge.NoPipelines,
	})
	return client, forgeProblem("signing in to the forge with the Secret "+cmp.Or(repo.Forge.Secret, repo.Secret), err)
}

// forgeCredentials reads the forge's own Secret, or else git's. It also returns the authorities of both.
func forgeCredentials(repo protocol.RepositoryAccess, ofGit, own secret) (creds forge.Credentials, ca string, err error) {
	creds = forge.Credentials{Token: ofGit.key("password")}
	if repo.Forge.Secret != "" {
		creds = forge.Credentials{Token: own.key("token"), AppID: own.key("app-id"), InstallationID: own.key("installation-id"), PrivateKey: own.key("private-key")}
	}
	if lack := forgeLack(repo, ofGit, own); lack != "" {
		return forge.Credentials{}, "", &protocol.Problem{Obstacle: reason.ForgeCredentialsInvalid, Message: lack}
	}
	return creds, text.DropBOMs(ofGit.key("ca.crt") + "\n" + own.key("ca.crt")), nil
}

// forgeLack names the key that signing in takes and that is missing, if there is one.
func forgeLack(repo protocol.RepositoryAccess, ofGit, own secret) string {
	const remedy = "name a Secret in forge.credentials or, beside pushCredentials, in forge.readCredentials"
	name, hasID, hasKey := repo.Forge.Secret, own.holds("app-id"), own.holds("private-key")
	switch {
	case name == "" && ofGit.holds("password"):
		return ""
	case name == "" && repo.Secret == "":
		return "git has no password that could serve as the forge's token: " + remedy
	case name == "":
		return ofGit.lacks(repo.Secret, "the key password, which serves as the forge's token") + "; add it, or " + remedy
	case own.holds("token"):
		return ""
	case forge.Kind(repo.Forge.Type) != forge.GitHub:
		return own.lacks(name, "the key token")
	case !hasID && !hasKey:
		return own.lacks(name, "the key token, or an App's app-id and private-key")
	case !hasID:
		return own.lacks(name, "the key app-id, which goes with private-key")
	case !hasKey:
		return own.lacks(name, "the key private-key, which goes with app-id")
	}
	return ""
}

// forgeProblem tells the refusals, which only a person can help, from what is worth coming back for.
func forgeProblem(doing string, err error) error {
	if err == nil {
		return nil
	}
	problem := &protocol.Problem{Message: fmt.Sprintf("%s: %v", doing, err)}
	ours, refused := errors.AsType[*protocol.Problem](err)
	limit, limited := errors.AsType[*forge.RateLimited](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case refused:
		problem.Obstacle = ours.Obstacle
	case limited:
		problem.RetryAt = limit.Until
	case untrusted:
		problem.Obstacle, problem.Message = reason.ForgeUnreachable, problem.Message+"; put its authority in the Secret's ca.crt"
	case errors.Is(err, forge.ErrAccess):
		problem.Obstacle = reason.ForgeAccessRefused
	case errors.Is(err, forge.ErrNotFound), errors.Is(err, forge.ErrRefused), errors.Is(err, forge.ErrForeignIssue):
		problem.Obstacle = reason.ForgeRefused
	default:
		problem.RetryAt = time.Now()
	}
	return problem
}
