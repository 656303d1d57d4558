package runner

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/publish"
)

// publish pushes the verified tree, on the verified base, and nothing else.
func (j *job) publish(ctx context.Context) (*protocol.PublishReport, error) {
	task := j.Publish
	if got := digest.Revision(j.Work.Base, j.Work.Tree); got != task.Revision {
		return nil, fmt.Errorf("the tree to publish is revision %s, but revision %s was verified", got, task.Revision)
	}
	host, err := j.host(ctx, task.Repository)
	if err != nil {
		return nil, err
	}
	if host.Repo, err = j.download(ctx, j.Work, git.Layout{Dir: filepath.Join(j.scratch, "git")}); err != nil {
		return nil, err
	}
	if task.SigningKey != "" {
		mounted := secret(protocol.SigningSecretDir)
		signer := git.Signer{Key: mounted.key("ssh-privatekey"), Name: mounted.key("name"), Email: mounted.key("email")}
		if host.Repo, err = host.Repo.SignedBy(ctx, signer, j.scratch); err != nil {
			return nil, hostProblem("reading the Secret "+task.SigningKey, err)
		}
	}
	account, err := j.readAccount(ctx, task.Account)
	if err != nil {
		return nil, err
	}
	j.redactProposal(task.Proposal)
	report, err := host.Publish(ctx, *task, account)
	return report, publishProblem("pushing "+task.Branch, err)
}

// setStatus tells the forge the gate's verdict on a commit, and looks at the pull request if the task has one.
func (j *job) setStatus(ctx context.Context) (look *protocol.Look, status *protocol.CommitStatus, err error) {
	task := *j.Status
	host, err := j.host(ctx, task.Repository)
	if err != nil {
		return nil, nil, err
	}
	if host.Repo, err = git.Init(ctx, git.Layout{Dir: filepath.Join(j.scratch, "git")}, j.Work.Base); err != nil {
		return nil, nil, err
	}
	switch {
	case task.Pull != nil:
		var account scan.Account
		if body := task.Pull.Body; body != nil {
			if account, err = j.readAccount(ctx, body.Account); err != nil {
				return nil, nil, err
			}
			j.redactProposal(&body.Proposal)
		}
		look, status, err = host.Follow(ctx, task, account)
	case task.Pushed != nil:
		status, err = host.Withdraw(ctx, task)
	default:
		status, err = host.SetStatus(ctx, task)
	}
	return look, status, publishProblem("comparing the commit with its branch", err)
}

// host signs in to the forge too, so that credentials that are missing are found before anything is pushed.
func (j *job) host(ctx context.Context, repo protocol.RepositoryAccess) (host publish.Host, err error) {
	host = publish.Host{Lane: j.Lane, Work: j.Work, Redact: j.redactString, Store: j.put}
	if host.Remote, err = j.connect(ctx, repo, protocol.GitSecretDir); err == nil && repo.Forge != nil {
		host.Forge, err = j.forgeClient(ctx, repo)
	}
	return host, err
}

func publishProblem(doing string, err error) error {
	if failed, ok := errors.AsType[*publish.ForgeError](err); ok {
		return forgeProblem(failed.Doing, failed.Err)
	}
	return hostProblem(doing, err)
}
