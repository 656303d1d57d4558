package directives

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

const (
	draftsDir = ".adlc/drafts/"
	maxDraft  = 32 << 10
)

// Drafts finds the drafts that revision adds to base, or alters. Only files under
// .adlc/drafts are looked at, so the sources need list no others. base may be nil.
func Drafts(revision, base Source) []Draft {
	var before []string
	if base != nil {
		before = base.Paths()
	}
	var drafts []Draft
	for _, file := range revision.Paths() {
		k, ok := draftKind(file)
		if !ok {
			continue
		}
		// A draft that cannot be read is still handed off, by its file's name.
		data, _ := revision.Read(file)
		_, existed := slices.BinarySearch(before, file)
		if existed {
			if old, _ := base.Read(file); bytes.Equal(old, data) {
				continue
			}
		}
		e := describe(clean(data), stem(file))
		drafts = append(drafts, Draft{
			ID: text.Line(e.ID, 128), Class: k.class, Title: text.Line(e.Title, 128), Path: file,
			// Whoever writes a draft cannot also confirm it.
			Clarified: existed && !pending(e.Status),
		})
	}
	return drafts
}

// draftKind leaves out a directory's own index and README.
func draftKind(file string) (kind, bool) {
	rest, inDrafts := strings.CutPrefix(file, draftsDir)
	dir, _, _ := strings.Cut(rest, "/")
	k, known := kindOf(dir)
	return k, inDrafts && known && fold(path.Ext(file)) == ".md" && !slices.Contains([]string{k.dir, "index", "readme"}, fold(stem(file)))
}

// Decision is what an agent records. The tags describe it to the agent.
type Decision struct {
	Class       string `json:"class" jsonschema:"adr: a stack, pattern or operating constraint. pdr: feature scope, persona or pricing. cdr: a reusable team rule. chdr: a revert, hotfix, workaround or abandoned change. evals: an evaluation criterion."`
	Title       string `json:"title" jsonschema:"The decision in one line."`
	Context     string `json:"context" jsonschema:"What called for a decision."`
	Decision    string `json:"decision" jsonschema:"What was decided."`
	Reason      string `json:"reason" jsonschema:"Why."`
	Rejected    string `json:"rejected_alternatives,omitempty" jsonschema:"What else was considered, and why it lost."`
	RevisitWhen string `json:"revisit_when,omitempty" jsonschema:"What would make it worth deciding again."`
	SubSystem   string `json:"sub_system,omitempty" jsonschema:"The part of the system that it concerns."`
	Type        string `json:"type,omitempty" jsonschema:"decision (the default), workaround, constraint or abandoned."`
	Evidence    string `json:"evidence,omitempty" jsonschema:"confirmed, inferred (the default) or unknown."`
}

var (
	notSlug      = regexp.MustCompile(`[^a-z0-9]+`)
	headingStart = regexp.MustCompile(`(?m)^(#{1,2}[ \t])`)
)

// Render makes a pending draft. Its path depends on the class, title and decision, so
// recording a decision again replaces its draft, and no other.
func (c Decision) Render(now time.Time) (file string, content []byte, err error) {
	k, known := kindOf(fold(c.Class))
	title, form, evidence := text.Line(c.Title, 200), cmp.Or(fold(c.Type), "decision"), cmp.Or(fold(c.Evidence), "inferred")
	switch {
	case !known:
		return "", nil, errors.New("class must be adr, pdr, cdr, chdr or evals")
	case title == "" || strings.TrimSpace(c.Decision) == "":
		return "", nil, errors.New("title and decision must not be empty")
	case !slices.Contains([]string{"decision", "workaround", "constraint", "abandoned"}, form):
		return "", nil, errors.New("type must be decision, workaround, constraint or abandoned")
	case !slices.Contains([]string{"confirmed", "inferred", "unknown"}, evidence):
		return "", nil, errors.New("evidence must be confirmed, inferred or unknown")
	}
	// YAML's double-quoted strings have all of Go's escapes.
	content = fmt.Appendf(nil, "---\nstatus: proposed\ndate: %s\nsub-system: %q\nsource: lanekeeper\nrevisit-when: %q\ntype: %s\nevidence: %s\n---\n\n# %s\n",
		now.UTC().Format(time.DateOnly), text.Line(c.SubSystem, 128), text.Line(c.RevisitWhen, 256), form, evidence, title)
	for _, section := range [][2]string{
		{"Context", c.Context}, {"Decision", c.Decision}, {"Rejected Alternatives", c.Rejected}, {"Reason", c.Reason}, {"Revisit When", c.RevisitWhen},
	} {
		body := headingStart.ReplaceAllString(strings.TrimSpace(text.Printable(section[1])), "##$1")
		content = fmt.Appendf(content, "\n## %s\n\n%s\n", section[0], cmp.Or(body, "Not recorded."))
	}
	if len(content) > maxDraft {
		return "", nil, fmt.Errorf("the draft is larger than %d KiB: shorten it", maxDraft>>10)
	}
	slug := notSlug.ReplaceAllString(fold(title), "-")
	sum := sha256.Sum256([]byte(title + "\n" + c.Decision))
	name := join("-", k.prefix, strings.Trim(slug[:min(len(slug), 48)], "-"), fmt.Sprintf("%x", sum[:3]))
	return draftsDir + k.dir + "/" + name + ".md", content, nil
}
