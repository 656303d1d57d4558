package publish

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/git/forge"
	"github.com/lanekeeper/lanekeeper/internal/git/forge/inert"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// maxRemark bounds a review with its line comments, as the agent gets it.
const maxRemark = 256 << 10

// noticeRemarks finds out whether people have said or withdrawn anything that the task's verdict does not take into account.
func (f *follower) noticeRemarks(context.Context) error {
	var keys []string
	for _, said := range f.snapshot.Remarks {
		f.hold(said.Kind == forge.Objection, said.Login+" has requested changes")
		key := remark(said).Key()
		keys = append(keys, key)
		f.news = f.news || said.Kind != forge.Approval && !said.Time.Before(f.pull.Since) && !slices.Contains(f.pull.Seen, key)
	}
	withdrawn := func(key string) bool { return key[0] == protocol.Approval[0] && !slices.Contains(keys, key) }
	f.news = f.news || slices.ContainsFunc(f.pull.Seen, withdrawn)
	return nil
}

// readRemarks reports what people have said, with the text of all that is new.
func (f *follower) readRemarks(ctx context.Context) (err error) {
	for i, said := range f.snapshot.Remarks {
		r := remark(said)
		if said.Time.Before(f.pull.Since) {
			continue
		}
		if !slices.Contains(f.pull.Seen, r.Key()) {
			whole := text.Head(f.Redact(words(said)), maxRemark)
			if r.Note = text.Head(whole, protocol.MaxNoteSize); r.Note != whole && said.Kind != forge.Approval {
				if r.Text, err = f.Store(ctx, fmt.Sprintf("review-%d.md", i+1), []byte(whole)); err != nil {
					return err
				}
			}
		}
		f.look.Remarks = append(f.look.Remarks, r)
	}
	return nil
}

func remark(said forge.Remark) protocol.Remark {
	return protocol.Remark{ID: said.ID, Kind: string(said.Kind), Login: said.Login, Teams: said.Teams, Commit: said.Commit, Time: said.Time}
}

// words puts a remark's comments on lines after its own text.
func words(r forge.Remark) string {
	var b strings.Builder
	b.WriteString(r.Text)
	for _, c := range r.Lines {
		fmt.Fprintf(&b, "\n\nOn %s", text.Line(c.Path, 512))
		if c.Line > 0 {
			fmt.Fprintf(&b, ", line %d", c.Line)
		}
		if c.Text != "" {
			b.WriteString(": " + c.Text)
		}
	}
	return strings.TrimSpace(text.Printable(text.LF(b.String())))
}

// comment is the lane's one comment, in Markdown.
func comment(lane protocol.Lane, c protocol.Comment) string {
	var b strings.Builder
	fmt.Fprintf(&b, "**%s** (lane %s)\n", c.Headline, inert.Span(lane.Namespace+"/"+lane.Name, 128))
	if c.Question != "" {
		b.WriteString("\n" + inert.Block(c.Question, maxBrief))
	}
	if len(c.Notes) > 0 {
		b.WriteString("\n")
	}
	for _, note := range c.Notes {
		b.WriteString("- " + inert.Words(note, 512) + "\n")
	}
	if c.Advice != "" {
		b.WriteString("\n" + c.Advice + "\n")
	}
	return b.String()
}
