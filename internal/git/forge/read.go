package forge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Command starts a comment that is meant for the agent.
const Command = "/lane"

// MaxAccounts is how many accounts' rights one Read looks up. Only a review or a command costs a lookup.
const MaxAccounts = 50

// unsure is the error for what a forge will not tell this account about another. Its text says what to do.
type unsure string

func (u unsure) Error() string { return string(u) }

// right is an account's membership of a team or, with no team, its access to write.
type right struct{ login, team string }

// Read reads a pull request, and finds out which of some teams each reviewer is in.
func (c *Client) Read(ctx context.Context, number int, teams []string) (Snapshot, error) {
	s, err := c.dialect.snapshot(ctx, number)
	if err != nil {
		return Snapshot{}, err
	}
	all := s.Remarks
	if s.Remarks = nil; s.State != Open {
		return s, nil
	}
	self, err := c.self(ctx)
	if err != nil {
		return Snapshot{}, err
	}
	remarks, unread := withinLimit(standing(all, self))
	if slices.ContainsFunc(unread, func(r Remark) bool { return r.Kind == Objection }) {
		s.Held = cmp.Or(s.Held, "some requested changes were not read")
	}
	if len(unread) > 0 {
		s.note(fmt.Sprintf("More than %d accounts have left reviews or commands, so some were not read. Dismiss or delete those of strangers.", MaxAccounts))
	}
	has := c.rights(ctx)
	for _, r := range remarks {
		writer, err := has(right{login: r.Login})
		if _, ok := errors.AsType[unsure](err); ok && r.Official {
			writer, err = true, nil
		}
		if err := s.noteUnsure(err); err != nil {
			return Snapshot{}, err
		}
		if !writer {
			continue
		}
		if r.Kind != Instruction {
			for _, team := range teams {
				member, err := has(right{r.Login, team})
				if err := s.noteUnsure(err); err != nil {
					return Snapshot{}, err
				}
				if member {
					r.Teams = append(r.Teams, team)
				}
			}
		}
		s.Remarks = append(s.Remarks, r)
	}
	return s, nil
}

func (s *Snapshot) note(note string) {
	if !slices.Contains(s.Notes, note) {
		s.Notes = append(s.Notes, note)
	}
}

// noteUnsure returns any other error.
func (s *Snapshot) noteUnsure(err error) error {
	if doubt, ok := errors.AsType[unsure](err); ok {
		s.note(string(doubt))
		return nil
	}
	return err
}

func (c *Client) self(ctx context.Context) (string, error) {
	login, err := c.dialect.self(ctx)
	if err == nil && login == "" {
		err = &lasting{ErrAccess, "the forge does not say whose credentials these are"}
	}
	return login, err
}

// rights asks about each right once. It lasts for one Read, so a right that is taken away does not linger.
func (c *Client) rights(ctx context.Context) func(right) (bool, error) {
	known := map[right]func() (bool, error){}
	return func(g right) (bool, error) {
		if known[g] == nil {
			known[g] = sync.OnceValues(func() (bool, error) {
				if g.team == "" {
					return c.dialect.mayWrite(ctx, g.login)
				}
				return c.dialect.inTeam(ctx, g.team, g.login)
			})
		}
		return known[g]()
	}
}

// standing keeps the commands and the last review of everyone but self, oldest first.
func standing(all []Remark, self string) (kept []Remark) {
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b Remark) int { return a.Time.Compare(b.Time) })
	reviewed := map[string]bool{}
	for _, r := range slices.Backward(all) {
		login := strings.ToLower(r.Login)
		keep := !reviewed[login]
		if r.Kind == Instruction {
			r.Text, keep = command(r.Text)
		} else {
			reviewed[login] = true
		}
		if keep && login != "" && !strings.EqualFold(login, self) {
			kept = append(kept, r)
		}
	}
	slices.Reverse(kept)
	return kept
}

// withinLimit keeps the remarks of MaxAccounts accounts. Objections come first, so a crowd cannot hide one
// and leave an approval standing. Then the earliest come first, so it cannot push out what was read before.
func withinLimit(remarks []Remark) (kept, unread []Remark) {
	heard := map[string]bool{}
	for _, kind := range []RemarkKind{Objection, Approval, Instruction} {
		for _, r := range remarks {
			if r.Kind == kind && len(heard) < MaxAccounts {
				heard[r.Login] = true
			}
		}
	}
	for _, r := range remarks {
		if heard[r.Login] {
			kept = append(kept, r)
		} else {
			unread = append(unread, r)
		}
	}
	return kept, unread
}

// commandStart allows three blanks before the command: four, or a tab, start a code block.
var commandStart = regexp.MustCompile(`(?i)^(?:[\pZ\t]*\n)*\pZ{0,3}` + Command + `[:,]?(?:[\pZ\s]|$)`)

// command returns what follows Command, if a comment starts with that.
func command(body string) (string, bool) {
	body = text.LF(text.TrimBOM(body))
	start := commandStart.FindString(body)
	if start == "" {
		return "", false
	}
	return text.Trim(body[len(start):]), true
}
