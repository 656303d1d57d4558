package offline

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/lanekeeper/lanekeeper/internal/cli/command"
	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// historyReport is the verdict on some commits, newest first.
type historyReport struct {
	Summary   historySummary `json:"summary"`
	Rules     []ruleCount    `json:"rules,omitempty"`
	Commits   []pastVerdict  `json:"commits"`
	Warnings  []string       `json:"warnings,omitempty"`
	NotJudged []string       `json:"notJudged,omitempty"`
}

// historySummary counts each commit once.
type historySummary struct {
	Failed      int `json:"failed"`
	NeedSignOff int `json:"needSignOff"`
	NeedNobody  int `json:"needNobody"`
	NotJudged   int `json:"notJudged"`
}

// ruleCount is how many commits a rule fails or, if Role is set, takes to that role.
type ruleCount struct {
	Rule    string `json:"rule"`
	Role    string `json:"role,omitempty"`
	Commits int    `json:"commits"`
}

type pastVerdict struct {
	Commit  string `json:"commit"`
	Subject string `json:"subject"`
	judged
	// Why is set for a commit that was not judged.
	Why string `json:"why,omitempty"`
}

// replay judges each commit as a change to its first parent.
func (o checkOptions) replay(ctx context.Context, clone *git.LocalClone, terms localTerms, tip string, out io.Writer) error {
	commits, err := clone.Past(ctx, tip, o.history)
	if err != nil {
		return err
	}
	terms.judge.NoTrials = true
	report := historyReport{Commits: make([]pastVerdict, len(commits)), NotJudged: terms.unjudged(false)}
	var group errgroup.Group
	group.SetLimit(min(runtime.GOMAXPROCS(0), 8)) // each may hold two large files
	for i, commit := range commits {
		group.Go(func() (err error) {
			report.Commits[i], err = terms.judgePast(ctx, clone, commit)
			return err
		})
	}
	// One commit that git cannot read leaves the others' verdicts worth having.
	unread := group.Wait()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	report.count()
	if o.format != "" {
		err = command.WriteData(out, o.format, report)
	} else {
		_, err = io.WriteString(out, report.String())
	}
	if err = cmp.Or(err, unread); err == nil && report.Summary.Failed > 0 {
		return command.ExitError{Code: command.ExitDenied}
	}
	return err
}

func (t localTerms) judgePast(ctx context.Context, clone *git.LocalClone, commit git.PastCommit) (pastVerdict, error) {
	v := pastVerdict{Commit: commit.ID, judged: judged{Result: resultNotJudged}}
	var verdict judged
	err := t.judge.Redact(ctx, &commit.Subject)
	if err == nil {
		v.Subject = commit.Subject
		if commit.Base == "" {
			v.Why = "this shallow clone lacks its parent: fetch more, with git fetch --deepen=N"
			return v, nil
		}
		verdict, err = t.judgeChange(ctx, clone, commit.Base, commit.ID)
	}
	if err != nil {
		v.Why = err.Error()
		return v, fmt.Errorf("commit %s was not judged: %w", commit.ID, err)
	}
	v.judged = verdict
	return v, nil
}

func (r *historyReport) count() {
	counts := map[ruleCount]int{}
	for i, c := range r.Commits {
		// Only the newest tree tells which rules match no file today.
		if r.Commits[i].Warnings = nil; i == 0 {
			r.Warnings = c.Warnings
		}
		switch {
		case c.Result == resultNotJudged:
			r.Summary.NotJudged++
		case c.Result == resultFailed:
			r.Summary.Failed++
		case len(c.SignOffs) > 0:
			r.Summary.NeedSignOff++
		default:
			r.Summary.NeedNobody++
		}
		met := map[ruleCount]bool{}
		for _, f := range c.failures() {
			met[ruleCount{Rule: f.rule}] = true
		}
		for _, s := range c.SignOffs {
			met[ruleCount{Rule: s.Rule, Role: s.Role}] = true
		}
		for rule := range met {
			counts[rule]++
		}
	}
	for rule, n := range counts {
		rule.Commits = n
		r.Rules = append(r.Rules, rule)
	}
	slices.SortFunc(r.Rules, func(a, b ruleCount) int {
		return cmp.Or(cmp.Compare(a.Role, b.Role), b.Commits-a.Commits, cmp.Compare(a.Rule, b.Rule))
	})
}

func (r historyReport) String() string {
	var p terminal.Page
	for _, c := range r.Commits {
		if lines := c.lines(); len(lines) > 0 {
			p.Block("", labelled(terminal.Abbreviated(c.Commit).Text+" ", c.Subject)+labelled("  ", lines...))
		}
	}
	if len(r.Rules) > 0 {
		rows := terminal.Rows{terminal.Header("COMMITS", "WOULD", "BY")}
		for _, rule := range r.Rules {
			effect := "fail"
			if rule.Role != "" {
				effect = "need " + rule.Role
			}
			rows.Add(rule.Commits, effect, rule.Rule)
		}
		p.Line("")
		p.Table("", rows)
		p.Line("")
	}
	p.Block("", labelled("Warning: ", r.Warnings...)+labelled("Not judged here: ", r.NotJudged...))
	s := r.Summary
	total := fmt.Sprintf("Of %s, %d would fail, %d would need a sign-off and %d neither.", text.Count(len(r.Commits)-s.NotJudged, "commit"), s.Failed, s.NeedSignOff, s.NeedNobody)
	if s.NotJudged > 0 {
		total += fmt.Sprintf(" %d more could not be judged.", s.NotJudged)
	}
	p.Line(total + " No check was run.")
	return p.String()
}

// lines keeps one sweeping commit from filling the screen.
func (v pastVerdict) lines() (lines []string) {
	const most = 10
	if v.Why != "" {
		return []string{"Not judged: " + v.Why}
	}
	for _, f := range v.failures() {
		lines = append(lines, f.line)
	}
	for _, s := range v.SignOffs {
		lines = append(lines, signOffLine(s))
	}
	if len(lines) > most {
		return append(lines[:most], fmt.Sprintf("and %d more, which -o yaml lists", len(lines)-most))
	}
	return lines
}
