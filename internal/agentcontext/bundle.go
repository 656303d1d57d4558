// Package agentcontext builds and opens the context that a lane's agent is given.
//
// Only policy is enforced. The rest advises, so a source that is missing or
// malformed becomes a note, and building never fails.
package agentcontext

import (
	"crypto/ed25519"
	"encoding/json"
	"fmt"

	ssl "github.com/secure-systems-lab/go-securesystemslib/dsse"

	"github.com/lanekeeper/lanekeeper/internal/agentcontext/directives"
	"github.com/lanekeeper/lanekeeper/internal/pki/dsse"
	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Version is that of the bundle's format.
const Version = 1

// Lane is the lane that a bundle is for. The gateway signs for no other.
type Lane struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	UID       string `json:"uid"`
}

// Input is all that a bundle depends on.
type Input struct {
	Lane Lane
	// Base is the commit that Repo reads.
	Base string
	Task protocol.ContextTask
	Repo directives.Source
	// Team is nil unless the contract names a directives repository.
	Team       directives.Source
	TeamCommit string
	// Memories are best first.
	Memories []protocol.Recollection
	// Notes say what went wrong in gathering the rest.
	Notes []string
}

// Bundle is what an agent had to go on.
type Bundle struct {
	Version    int    `json:"version"`
	Lane       Lane   `json:"lane"`
	Base       string `json:"base"`
	Definition string `json:"definition,omitempty"`

	Product Product `json:"product"`
	System  System  `json:"system"`
	Style   Style   `json:"style"`
	Policy  Policy  `json:"policy"`
	Memory  Memory  `json:"memory"`

	Directives *directives.Directives `json:"directives,omitempty"`
	TeamCommit string                 `json:"teamCommit,omitempty"`

	// Prompt follows the run's own, which has the brief, the forbidden rules and the checks.
	Prompt string `json:"prompt"`
	// Standing is injected at the start and after compaction, so it is not in Prompt.
	Standing string   `json:"standing"`
	Tools    []Tool   `json:"tools"`
	Notes    []string `json:"notes,omitempty"`
	// Retrieved are the IDs of the memories in Prompt.
	Retrieved []string `json:"retrieved,omitempty"`
	// Skills are those that the scenario had loaded.
	Skills []string `json:"skills,omitempty"`
}

// Tool describes an MCP tool.
type Tool = directives.Tool

// Passage is some text under a heading.
type Passage struct {
	// Source is a file of the base commit, if the text comes from one.
	Source  string `json:"source,omitempty"`
	Heading string `json:"heading,omitempty"`
	Text    string `json:"text"`
}

// Product is what the change is for.
type Product struct {
	Overridden bool     `json:"overridden,omitempty"`
	Brief      string   `json:"brief"`
	Acceptance []string `json:"acceptance,omitempty"`
	// Passages are the issue and the documents.
	Passages []Passage `json:"passages,omitempty"`
}

// System is the part of the repository that the scope covers.
type System struct {
	Overridden bool      `json:"overridden,omitempty"`
	Passages   []Passage `json:"passages,omitempty"`
}

// Style is the style guide and the linters' settings.
type Style = System

// Policy is what is enforced. It has no override.
type Policy struct {
	Scope []string     `json:"scope,omitempty"`
	Rules policy.Rules `json:"rules"`
}

// Memory is what earlier lanes learned.
type Memory struct {
	Overridden bool `json:"overridden,omitempty"`
	// Passages hold an override.
	Passages      []Passage               `json:"passages,omitempty"`
	Days          int                     `json:"days,omitempty"`
	Recollections []protocol.Recollection `json:"recollections,omitempty"`
}

// Open verifies a DSSE envelope and returns the bundle in it. The caller compares its Lane.
func Open(envelope []byte, keys ...ed25519.PublicKey) (*Bundle, error) {
	var signed ssl.Envelope
	if err := json.Unmarshal(envelope, &signed); err != nil {
		return nil, fmt.Errorf("the context bundle is not a DSSE envelope: %w", err)
	}
	if signed.PayloadType != protocol.BundlePayloadType {
		return nil, fmt.Errorf("the envelope holds %.80q, not a context bundle", signed.PayloadType)
	}
	payload, _, err := dsse.Verify(&signed, keys)
	if err != nil {
		return nil, fmt.Errorf("the context bundle's %w", err)
	}
	var b Bundle
	// A field of another version may have another type, and the version is then the better thing to report.
	err = json.Unmarshal(payload, &b)
	switch {
	case b.Version != Version && (err == nil || b.Version != 0):
		return nil, fmt.Errorf("the context bundle has version %d and this program reads version %d: use the release that built it", b.Version, Version)
	case err != nil:
		return nil, fmt.Errorf("reading the context bundle: %w", err)
	}
	return &b, nil
}
