package scan

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

const accountVersion = 1

// Account is what an agent said about its work, in the form that may be stored.
type Account struct {
	Version int     `json:"version"`
	Report  Passage `json:"report,omitzero"`
	// Message is the commit's.
	Message Passage `json:"message,omitzero"`
}

// Passage is a redacted text, and what was taken out of it.
type Passage struct {
	Text     string    `json:"text"`
	Findings []Finding `json:"findings,omitempty"`
}

// NewAccount redacts a report and a commit message. One that is blank is left out.
func (s *Scanner) NewAccount(ctx context.Context, report, message string) (account Account, err error) {
	account.Version = accountVersion
	if account.Report, err = s.passage(ctx, report); err == nil {
		account.Message, err = s.passage(ctx, message)
	}
	return account, err
}

// passage leaves in what the contract allows, so that a false alarm does not mar the commit.
func (s *Scanner) passage(ctx context.Context, text string) (Passage, error) {
	if strings.TrimSpace(text) == "" {
		return Passage{}, ctx.Err()
	}
	matches, err := s.toRedact(ctx, text)
	if err != nil {
		return Passage{}, err
	}
	c := s.collect("", text)
	matches = slices.DeleteFunc(matches, func(m match) bool { return c.add(m, m.start) })
	return Passage{Text: string(blank(text, span{0, len(text)}, matches)), Findings: c.findings}, nil
}

// Recheck returns a passage's findings that are still not allowed, and those of the present rules.
func (s *Scanner) Recheck(ctx context.Context, p Passage) ([]Finding, error) {
	fresh, err := s.passage(ctx, p.Text)
	findings := append(slices.DeleteFunc(slices.Clone(p.Findings), s.allowed), fresh.Findings...)
	slices.SortStableFunc(findings, func(a, b Finding) int { return a.Line - b.Line })
	return findings, err
}

// Encode gives equal accounts the same bytes.
func (a Account) Encode() ([]byte, error) { return json.Marshal(a) }

// DecodeAccount is the inverse of Encode.
func DecodeAccount(data []byte) (Account, error) {
	var a Account
	if err := json.Unmarshal(data, &a); err != nil {
		return Account{}, fmt.Errorf("reading the agent's account: %w", err)
	}
	if a.Version != accountVersion {
		return Account{}, fmt.Errorf("the agent's account has version %d, and this runner reads version %d", a.Version, accountVersion)
	}
	return a, nil
}
