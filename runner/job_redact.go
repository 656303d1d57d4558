package runner

import (
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// redact replaces secrets and the contract's patterns and terms. If it cannot, it withholds everything.
func (j *job) redact(data []byte) []byte {
	if len(data) == 0 {
		return data
	}
	scanner, err := j.scanner()
	if err == nil {
		data, err = scanner.Redact(data)
	}
	if err != nil {
		return []byte(scan.Withheld(err))
	}
	return data
}

func (j *job) redactString(s string) string { return string(j.redact([]byte(s))) }

// redactProposal keeps out of a pull request what people and other systems wrote, and no scan has seen.
func (j *job) redactProposal(p *protocol.Proposal) {
	if p == nil {
		return
	}
	j.redactStory(&p.Story)
	p.Brief, p.Issue, p.MovedDiff = j.redactString(p.Brief), j.redactString(p.Issue), j.redactString(p.MovedDiff)
	for _, lines := range [][]string{p.Moved, p.Acceptance} {
		for i := range lines {
			lines[i] = j.redactString(lines[i])
		}
	}
	for i := range p.Requirements {
		p.Requirements[i].Detail = j.redactString(p.Requirements[i].Detail)
	}
}
