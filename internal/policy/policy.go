// Package policy judges requests and changes against a set of rules. Admission,
// the lane's pods and the CLI all use it, so they cannot disagree.
package policy

// Rules are the policies of every contract that applies, added up.
type Rules struct {
	Forbid  []Forbid  `json:"forbid,omitempty"`
	Require []Require `json:"require,omitempty"`
}

// Forbid forbids changing some paths, or adding some packages.
type Forbid struct {
	// Name identifies the rule to people, as in "shop/frozen-auth" or "shop/forbid[1]".
	Name         string   `json:"name"`
	Paths        []string `json:"paths,omitempty"`
	Dependencies []string `json:"dependencies,omitempty"`
	Reason       string   `json:"reason,omitempty"`
	// Shared is set on a rule that is written for many repositories.
	Shared bool `json:"shared,omitempty"`
}

// Require asks a role to sign off the changes that touch OnPaths, or all changes.
type Require struct {
	// Name identifies the rule to people, as in "shop/require[0]" or "check test's definedBy".
	Name     string   `json:"name"`
	Reviewer string   `json:"reviewer"`
	OnPaths  []string `json:"onPaths,omitempty"`
	// Shared is as in Forbid.
	Shared bool `json:"shared,omitempty"`
}

// Review is a sign-off that a change needs.
type Review struct {
	Role string `json:"role"`
	// Rule is what asks, as in "safeguard CI". It is empty where Why sums up several.
	Rule string `json:"rule,omitempty"`
	Why  string `json:"why"`
}
