package agentcontext

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext/directives"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	maxNotes, maxNoteSize = 64, 256
	// maxText is the largest budget that a contract can set, so no prompt could use more of one text.
	maxText     = 256 << 10
	maxMemories = 5
)

// The tools that the bundle stands behind.
var (
	StyleTool = Tool{Name: "style", Description: "Search the team's style guide and the linters' settings. " +
		`Ask in plain words, such as "error handling for HTTP clients".`}
	RecallTool = Tool{Name: "recall", Description: "Search what earlier lanes learned, by words or paths. " +
		"It finds accepted patterns, rejected approaches, corrections and vocabulary."}
)

type builder struct {
	Input
	// paths are all of the repository's, sorted.
	paths []string
	notes []string
}

// Build returns the same bundle for the same input.
func Build(in Input) *Bundle {
	if in.Repo == nil {
		in.Repo = &GitSource{}
		in.Notes = append(slices.Clip(in.Notes), "the repository could not be read")
	}
	x := &builder{Input: in, paths: in.Repo.Paths()}
	for _, note := range in.Notes {
		x.notef("%s", note)
	}
	task := in.Task
	scope := x.slice()
	b := &Bundle{
		Version: Version, Lane: in.Lane, Base: in.Base, Definition: task.Definition, TeamCommit: in.TeamCommit,
		Product:    Product{Brief: task.Brief, Acceptance: task.Acceptance},
		Policy:     Policy{Scope: task.Scope, Rules: task.Rules},
		Directives: directives.Load(in.Repo, in.Team, task.Scope),
	}
	b.Product.Passages, b.Product.Overridden = unless(task.Overrides.Product, whole, x.product)
	b.System.Passages, b.System.Overridden = unless(task.Overrides.System, whole, func() []Passage { return x.system(scope) })
	b.Style.Passages, b.Style.Overridden = unless(task.Overrides.Style,
		func(s string) []Passage { return splitGuide("", s) }, func() []Passage { return x.style(scope) })
	if override := task.Overrides.Memory; override != nil {
		b.Memory = Memory{Overridden: true, Passages: whole(clean(*override))}
	} else if task.Memory.Days > 0 {
		b.Memory = Memory{Days: task.Memory.Days, Recollections: in.Memories[:min(len(in.Memories), maxMemories)]}
	}

	b.Tools = []Tool{
		{Name: "verify", Description: "Judge your change by the policy and run the checks, before you say that you are done."},
		{Name: "ask", Description: "Ask a person for a decision or a wider scope, which ends your run."},
		StyleTool,
	}
	if b.Memory.Days > 0 {
		b.Tools = append(b.Tools, RecallTool)
	}
	b.Tools = append(b.Tools, b.Directives.Tools(!task.ReadOnly)...)
	b.Standing = b.Directives.Standing()
	if task.Directives != nil && in.Team == nil && !b.Directives.Configured {
		b.Standing = "The team has directives, but they could not be read for this lane.\n"
	}
	skills := x.skills(b.Directives)
	for _, skill := range skills {
		b.Skills = append(b.Skills, skill.Heading)
	}
	b.Prompt, b.Retrieved = prompt(b, skills, task.PromptBytes)

	for _, note := range b.Directives.Notes {
		x.notef("%s", note)
	}
	if b.Notes = x.notes; len(b.Notes) > maxNotes {
		b.Notes = append(b.Notes[:maxNotes-1], fmt.Sprintf("and %d more notes", len(b.Notes)-maxNotes+1))
	}
	return b
}

// unless gathers a dimension only if nothing overrides it, so that sources which go unused leave no notes.
func unless(override *string, split func(string) []Passage, gather func() []Passage) (passages []Passage, overridden bool) {
	if override != nil {
		return split(clean(*override)), true
	}
	return gather(), false
}

func whole(s string) []Passage {
	if s == "" {
		return nil
	}
	return []Passage{{Text: s}}
}

func (x *builder) product() (passages []Passage) {
	if issue := clean(x.Task.Issue.URL + "\n\n" + x.Task.Issue.Text); issue != "" {
		passages = append(passages, Passage{Heading: "Issue", Text: issue})
	}
	for i, d := range x.Task.Documents {
		p := Passage{Heading: cmp.Or(d.Name, d.Path, fmt.Sprintf("Document %d", i+1)), Text: clean(d.Text)}
		if d.Path != "" {
			p.Source = fromRoot(d.Path)
			p.Text = text.Head(x.read(p.Source), maxText)
		}
		if p.Text != "" {
			passages = append(passages, p)
		}
	}
	return passages
}

func (x *builder) skills(d *directives.Directives) (passages []Passage) {
	for _, name := range x.Task.Skills {
		if body, err := d.Skill(name); err != nil {
			x.notef("the scenario's skill %s was not loaded: %v", name, err)
		} else {
			passages = append(passages, Passage{Heading: name, Text: clean(body)})
		}
	}
	return passages
}

func (x *builder) notef(format string, args ...any) {
	x.notes = append(x.notes, text.Line(fmt.Sprintf(format, args...), maxNoteSize))
}

func (x *builder) has(file string) bool {
	_, ok := slices.BinarySearch(x.paths, file)
	return ok
}

// read returns a file's text, or notes why it has none.
func (x *builder) read(file string) string {
	data, err := x.Repo.Read(file)
	switch content := text.Decode(data); {
	case err != nil:
		x.notef("%s was not read: %v", file, err)
	case strings.ContainsRune(content, 0):
		x.notef("%s was not read: it is not text", file)
	default:
		return clean(content)
	}
	return ""
}

// clean gives valid UTF-8 with LF line ends, which JSON carries unchanged.
func clean(s string) string { return text.Trim(text.Printable(text.LF(s))) }

func fromRoot(file string) string { return strings.TrimPrefix(path.Clean(file), "/") }
