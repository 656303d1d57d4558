package cli

import (
	"fmt"
	"strings"
)

// state is how a check came out. Of two results for one subject, the greater tells more.
type state int

const (
	notTried state = iota
	healthy
	warning
	failed
)

var stateCells = [...]cell{notTried: {"not tried", faint}, healthy: {"ok", green}, warning: {"warning", yellow}, failed: {"failed", red}}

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
	p := &page{color: color}
	for _, s := range l {
		var rows [][]cell
		for _, f := range s.findings {
			rows = append(rows, []cell{stateCells[f.state], plain(f.subject + ": " + f.detail)})
			if f.advice != "" {
				rows = append(rows, []cell{{}, plain("→ " + f.advice)})
			}
		}
		p.heading(s.title)
		p.table("  ", rows)
	}
	var totals []string
	for _, s := range []state{healthy, warning, failed, notTried} {
		if n := l.count(s); n > 0 {
			totals = append(totals, fmt.Sprintf("%d %s", n, stateCells[s].text))
		}
	}
	p.heading(strings.Join(totals, ", "))
	return strings.TrimPrefix(p.String(), "\n")
}
