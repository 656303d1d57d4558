package offline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	contractfile "github.com/lanekeeper/lanekeeper/internal/contract/file"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/policy/glob"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// LocalContext describes a lane that does not exist, on a local checkout.
type LocalContext struct {
	Dir, Brief   string
	Files, Scope []string
}

func (l LocalContext) Build(ctx context.Context, stdin io.Reader) (*agentcontext.Bundle, error) {
	task, err := l.task(stdin)
	if err != nil {
		return nil, err
	}
	repo, commit, err := git.Head(ctx, cmp.Or(l.Dir, "."))
	if err != nil {
		return nil, err
	}
	source, err := agentcontext.OpenSource(ctx, repo, commit, "")
	if err != nil {
		return nil, err
	}
	defer source.Close()
	in := agentcontext.Input{Base: commit, Task: task, Repo: source}
	if task.Directives != nil {
		in.Notes = []string{"the contract's directives repository is not fetched here, so a lane's directives will differ"}
	}
	return agentcontext.Build(in), nil
}

func (l LocalContext) task(stdin io.Reader) (protocol.ContextTask, error) {
	spec := v1alpha1.LaneSpec{Brief: l.Brief}
	for _, pattern := range l.Scope {
		if err := glob.Validate(pattern); err != nil {
			return protocol.ContextTask{}, fmt.Errorf("--scope %q: %w", pattern, err)
		}
		spec.Scope = append(spec.Scope, v1alpha1.Glob(pattern))
	}
	terms := contract.Terms{Contract: &v1alpha1.BackpressureContract{}}
	for _, file := range l.Files {
		found, err := readPolicyFile(file, stdin, contractfile.Contracts)
		if err != nil {
			return protocol.ContextTask{}, err
		}
		if len(found) == 0 {
			return protocol.ContextTask{}, fmt.Errorf("%s holds no BackpressureContract and no policy", file)
		}
		terms.Applied = append(terms.Applied, found...)
	}
	for _, c := range terms.Applied {
		if len(terms.Contract.Spec.Repositories) == 0 {
			terms.Contract = c
		} else if len(c.Spec.Repositories) > 0 {
			return protocol.ContextTask{}, errors.New("several contracts list repositories, and a lane has one such: pass only the one for this checkout")
		}
	}
	task := terms.Context(spec)
	task.Memory = protocol.ResolvedMemory{}
	return task, nil
}
