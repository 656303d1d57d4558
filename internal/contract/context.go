package contract

import (
	"cmp"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const (
	defaultPromptBytes = 32 << 10
	defaultMemoryDays  = 90
)

// Context gathers what a lane's bundle is built from, besides the base commit.
func (t Terms) Context(lane v1alpha1.LaneSpec) protocol.ContextTask {
	sources := t.Contract.Spec.Context
	scenario, _ := t.Scenario(lane.Scenario)
	task := protocol.ContextTask{
		Brief:       lane.Brief,
		Acceptance:  lane.Acceptance,
		Overrides:   lane.Context.Overrides,
		Documents:   lane.Context.Documents,
		Issue:       ptr.Deref(lane.Context.Issue, v1alpha1.Issue{}),
		Scope:       v1alpha1.Strings(lane.Scope),
		ReadOnly:    lane.EffectiveMode() == v1alpha1.ModeReadOnly,
		Rules:       t.Rules(),
		PromptBytes: int(cmp.Or(sources.PromptBytes, defaultPromptBytes)),
		SystemMap:   cmp.Or(sources.SystemMap, protocol.DefaultSystemMap),
		Skills:      scenario.Skills,
		Memory:      t.Memory(lane),
	}
	if d := sources.Directives; d != nil {
		task.Directives = &protocol.DirectivesSource{Repository: protocol.RepositoryAccess{URL: d.URL, Secret: secretName(d.Credentials)}, Ref: d.Ref, Path: d.Path}
	}
	return task
}

// Memory says how a lane recalls earlier ones. One that overrides its memory recalls none.
func (t Terms) Memory(lane v1alpha1.LaneSpec) protocol.ResolvedMemory {
	own := t.Contract.Spec.Context.Memory
	days := int(ptr.Deref(own.Days, defaultMemoryDays))
	if lane.Context.Overrides.Memory != nil || days == 0 {
		return protocol.ResolvedMemory{}
	}
	memory := protocol.ResolvedMemory{Days: days}
	if e := own.Embeddings; e != nil {
		memory.Embeddings = &protocol.ResolvedEmbeddings{Model: e.Model, BaseURL: strings.TrimRight(cmp.Or(e.BaseURL, baseURLs[v1alpha1.ModelAPIChat]), "/")}
		if e.Credentials != nil {
			memory.Embeddings.Key = secretKey(*e.Credentials)
		}
	}
	return memory
}

// Scope is what a lane may change: its own scope and, beside it, drafts of decisions.
func Scope(lane v1alpha1.LaneSpec) []string {
	if len(lane.Scope) == 0 {
		return nil
	}
	return append(v1alpha1.Strings(lane.Scope), protocol.DraftsGlob)
}
