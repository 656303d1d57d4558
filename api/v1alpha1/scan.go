package v1alpha1

// Scan tunes the search, in added lines and in the agent's report, for what must
// not be published. Secrets and SQL built by concatenation are always looked for.
type Scan struct {
	// Patterns are more things to find.
	// +kubebuilder:validation:MaxItems=128
	// +listType=atomic
	// +optional
	Patterns []ScanPattern `json:"patterns,omitempty"`

	// Terms are words to find in any letter case, such as real names and internal identifiers.
	// +kubebuilder:validation:items:MinLength=2
	// +kubebuilder:validation:items:MaxLength=128
	// +kubebuilder:validation:MaxItems=1024
	// +listType=atomic
	// +optional
	Terms []string `json:"terms,omitempty"`

	// Allow lists false alarms. Nothing in the repository can.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Allow []ScanAllowance `json:"allow,omitempty"`
}

// ScanPattern is something to find.
type ScanPattern struct {
	// Name is shown in findings, in place of what matched.
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// Regex in RE2 syntax, matched against one line at a time.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=512
	Regex string `json:"regex"`
}

// ScanAllowance allows the findings for which all that it sets holds.
// +kubebuilder:validation:XValidation:rule="has(self.rule) || has(self.paths) || has(self.fingerprint)",message="set rule, paths or fingerprint"
type ScanAllowance struct {
	// Rule as a finding names it.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=128
	// +optional
	Rule string `json:"rule,omitempty"`

	// Paths that the finding is in.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Paths []Glob `json:"paths,omitempty"`

	// Fingerprint as a finding gives it.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=64
	// +optional
	Fingerprint string `json:"fingerprint,omitempty"`

	// Reason is for whoever reads the contract.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Reason string `json:"reason,omitempty"`
}
