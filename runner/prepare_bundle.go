package runner

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/proxy"
	"github.com/lanekeeper/lanekeeper/runner/recall"
)

// buildBundle reads the context from the base commit, so that no change can
// rewrite its own instructions, and stores it signed.
func (j *job) buildBundle(ctx context.Context, repo *git.Repo, base string) (*protocol.ContextReport, error) {
	task := j.Prepare.Context
	source, err := agentcontext.OpenSource(ctx, repo, base, "")
	if err != nil {
		return nil, err
	}
	defer source.Close()

	in := agentcontext.Input{Lane: agentcontext.Lane{Namespace: j.Lane.Namespace, Name: j.Lane.Name, UID: j.Lane.UID}, Base: base, Task: *task, Repo: source}
	note := func(what string) { in.Notes = append(in.Notes, what) }
	// Before the search of memory, which is the first thing to spend tokens.
	if in.Task.Issue, err = j.linkedIssue(ctx, note); err != nil {
		return nil, err
	}
	if task.Directives != nil {
		if team, commit, err := j.fetchDirectives(ctx, *task.Directives); err != nil {
			note("the directives repository cannot be read: " + err.Error())
		} else {
			defer team.Close()
			in.Team, in.TeamCommit = team, commit
		}
	}
	if in.Memories, err = j.recallForPrompt(ctx, note); err != nil {
		note("memory cannot be searched: " + err.Error())
	}

	built := agentcontext.Build(in)
	payload, err := json.Marshal(built)
	if err != nil {
		return nil, err
	}
	envelope, err := j.store.Sign(ctx, payload)
	if err != nil {
		return nil, fmt.Errorf("signing the context bundle: %w", err)
	}
	stored, err := j.put(ctx, "context.json", envelope)
	return &protocol.ContextReport{Bundle: *stored, Definition: task.Definition, Notes: built.Notes, Retrieved: built.Retrieved}, err
}

func (j *job) fetchDirectives(ctx context.Context, team protocol.DirectivesSource) (*agentcontext.GitSource, string, error) {
	fetching, cancel := context.WithTimeout(ctx, 2*time.Minute) // they only advise, and must not hold the lane up
	defer cancel()
	remote, err := j.connect(fetching, team.Repository, protocol.DirectivesSecretDir)
	if err != nil {
		return nil, "", err
	}
	commit, err := remote.Resolve(fetching, team.Ref)
	if err != nil {
		return nil, "", err
	}
	repo, err := git.Init(ctx, git.Layout{Dir: filepath.Join(j.scratch, "directives")}, commit)
	if err != nil {
		return nil, "", err
	}
	if err := remote.Fetch(fetching, repo, commit); err != nil {
		return nil, "", err
	}
	source, err := agentcontext.OpenSource(ctx, repo, commit, team.Path)
	return source, commit, err
}

func (j *job) recallForPrompt(ctx context.Context, note func(string)) ([]protocol.Recollection, error) {
	const best = 5
	task := j.Prepare.Context
	searcher := recall.Searcher{Store: j.store, Memory: task.Memory, Note: note}
	if task.Memory.Embeddings != nil {
		network, err := proxy.Connect(ctx, j.Task, j.store, nil)
		if err != nil {
			return nil, err
		}
		searcher.Transport = network.Transport(protocol.PurposeEmbeddings)
		if err := searcher.CatchUp(ctx); err != nil {
			note("some memories have no vector yet: " + err.Error())
		}
	}
	return searcher.Search(ctx, strings.Join(append([]string{task.Brief}, task.Acceptance...), "\n"), task.Scope, best)
}
