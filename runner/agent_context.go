package runner

import (
	"context"
	"fmt"
	"path"
	"slices"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext"
	"github.com/lanekeeper/lanekeeper/internal/agentcontext/directives"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/runner/recall"
	"github.com/lanekeeper/lanekeeper/runner/tools"
)

// briefing is the context of one run of an agent, and a record of what it drew on.
type briefing struct {
	*agentcontext.Bundle

	mu     sync.Mutex
	recall protocol.Recall
}

// openBundle returns an empty briefing for a task with no bundle, as a probe's is.
func (w *warden) openBundle(ctx context.Context) (*briefing, error) {
	b := &briefing{Bundle: &agentcontext.Bundle{}, recall: w.Agent.Recall}
	if w.Agent.Bundle == nil {
		return b, nil
	}
	envelope, err := w.store.Read(ctx, *w.Agent.Bundle, 2*protocol.MaxSignedSize)
	if err != nil {
		return nil, fmt.Errorf("downloading the context bundle: %w", err)
	}
	keys, err := w.store.PublicKeys(ctx)
	if err != nil {
		return nil, err
	}
	if b.Bundle, err = agentcontext.Open(envelope, keys...); err != nil {
		return nil, err
	}
	for _, skill := range b.Skills {
		b.note(&b.recall.Used, skill)
	}
	return b, nil
}

func (b *briefing) note(list *[]string, id string) {
	const kept = 256
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(*list) < kept && !slices.Contains(*list, id) {
		*list = append(*list, id)
	}
}

// drawnOn adds the memories that the agent cites. It can cite only what it was shown.
func (b *briefing) drawnOn(said string) protocol.Recall {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, id := range protocol.MemoryID.FindAllString(said, -1) {
		if slices.Contains(b.recall.Retrieved, id) && !slices.Contains(b.recall.Cited, id) {
			b.recall.Cited = append(b.recall.Cited, id)
		}
	}
	return b.recall
}

func (w *warden) addTools(server *mcp.Server, b *briefing) {
	tools.AddStyle(server, b.Bundle)

	write := func(ctx context.Context, file string, content []byte) error {
		return w.sandboxes[0].WriteFile(ctx, path.Join(protocol.WorkspaceDir, file), content)
	}
	if w.Agent.ReadOnly() {
		write = nil
	}
	tools.AddDirectives(server, b.Directives, func(id string) { b.note(&b.recall.Used, id) }, write)

	if w.Agent.Memory.Days > 0 {
		searcher := recall.Searcher{
			Store: w.store, Memory: w.Agent.Memory, Transport: w.network.Transport(protocol.PurposeEmbeddings),
			Note: func(what string) { fmt.Fprintf(w.log, "[lanekeeper] %s\n", what) },
		}
		tools.AddRecall(server, searcher, func(id string) { b.note(&b.recall.Retrieved, id) })
	}
}

// decisionLedger is computed from what the agent opened and the drafts in its
// tree. It is empty for a project that has neither directives nor drafts.
func (w *warden) decisionLedger(ctx context.Context, b *briefing, report *protocol.AgentReport) (string, error) {
	if report.Captured == nil {
		return "", nil
	}
	revision, err := agentcontext.OpenSource(ctx, w.repo, report.Captured.Tree, "")
	if err != nil {
		return "", err
	}
	defer revision.Close()
	base, err := agentcontext.OpenSource(ctx, w.repo, w.Work.Base, "")
	if err != nil {
		return "", err
	}
	defer base.Close()
	drafts := directives.Drafts(revision, base)
	if d := b.Directives; len(drafts) == 0 && (d == nil || !d.Configured && len(d.Entries) == 0) {
		return "", nil
	}
	return "\n\n" + w.redactString(b.Directives.Ledger(report.Recall.Used, drafts)), nil
}
