package cli

import (
	"fmt"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/cli/terminal"
)

// state is how a check came out. Of two results for one subject, the greater tells more.
type state int

const (
	notTried state = iota
	healthy
	warning
	failed
)

var stateCells = [...]terminal.Cell{notTried: terminal.Styled("not tried", terminal.Faint), healthy: terminal.Styled("ok", terminal.Green), warning: terminal.Styled("warning", terminal.Yellow), failed: terminal.Styled("failed", terminal.Red)}

// finding is one line of the checklist, and what to do about it.
type finding struct {
	state                   state
	subject, detail, advice string
}

type section struct {
	title    string
	findings []finding
}

func (s *section) add(findings ...finding) { s.findings = append(s.findings, findings...) }

type checklist []section

func (l checklist) count(want state) (n int) {
	for _, s := range l {
		for _, f := range s.findings {
			if f.state == want {
				n++
			}
		}
	}
	return n
}

func (l checklist) render(color bool) string {
	p := &terminal.Page{Color: color}
	for _, s := range l {
		var rows terminal.Rows
		for _, f := range s.findings {
			rows.Add(stateCells[f.state], f.subject+": "+f.detail)
			if f.advice != "" {
				rows.Add("", "→ "+f.advice)
			}
		}
		p.Section(s.title, rows)
	}
	var totals []string
	for _, s := range []state{healthy, warning, failed, notTried} {
		if n := l.count(s); n > 0 {
			totals = append(totals, fmt.Sprintf("%d %s", n, stateCells[s].Text))
		}
	}
	p.Heading(strings.Join(totals, ", "))
	return strings.TrimPrefix(p.String(), "\n")
}
