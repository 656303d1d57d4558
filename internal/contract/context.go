package contract

import (
	"cmp"
	"io/fs"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	giturl "github.com/lanekeeper/lanekeeper/internal/git/url"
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
		memory.Embeddings = &protocol.ResolvedEmbeddings{Model: e.Model, Key: secretKey(e.Credentials), BaseURL: strings.TrimRight(cmp.Or(e.BaseURL, baseURLs[v1alpha1.ModelAPIChat]), "/")}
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

func validateContext(sources v1alpha1.ContextSources, path *field.Path) field.ErrorList {
	errs := validateRepositoryPath(sources.SystemMap, path.Child("systemMap"))
	if d := sources.Directives; d != nil {
		if _, err := giturl.Parse(d.URL); err != nil {
			errs = append(errs, invalidAddress(path.Child("directives", "url"), err))
		}
		errs = append(errs, validateRepositoryPath(d.Path, path.Child("directives", "path"))...)
	}
	if e := sources.Memory.Embeddings; e != nil && e.BaseURL != "" {
		if _, _, err := parseBaseURL(e.BaseURL); err != nil {
			errs = append(errs, invalidAddress(path.Child("memory", "embeddings", "baseURL"), err))
		}
	}
	return errs
}

// validateRepositoryPath takes a path as git spells it, or none.
func validateRepositoryPath(name string, path *field.Path) field.ErrorList {
	if name == "" || fs.ValidPath(name) && name != "." && !strings.Contains(name, `\`) && !strings.ContainsFunc(name, unicode.IsControl) {
		return nil
	}
	return field.ErrorList{field.Invalid(path, name, `must be a path from the repository's root, such as docs/team, without ".", "..", "\" or a "/" at either end`)}
}
