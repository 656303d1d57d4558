package directives

import "errors"

// Load reads the directives. team is nil unless the contract names a directives repository.
func Load(repo, team Source, scope []string) *Directives { return &Directives{} }

// Standing is what is always in the prompt.
func (d *Directives) Standing() string { return "" }

// Skill returns a skill's body.
func (d *Directives) Skill(name string) (string, error) { return "", errors.ErrUnsupported }

// Tools lists the MCP tools.
func (d *Directives) Tools(writable bool) []Tool { return nil }

// Drafts finds the drafts that revision adds to base, or alters. base may be nil.
func Drafts(revision, base Source) []Draft { return nil }

// Ledger is the table, closing line and hand-off.
func (d *Directives) Ledger(used []string, drafts []Draft) string { return "" }
