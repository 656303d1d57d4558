package shared

// Scan tunes the search, in added lines and in the agent's report, for what must
// not be published. Secrets and SQL built by concatenation are always looked for.
type Scan struct {
	// Patterns are additional regular expressions to look for.
	// +kubebuilder:validation:MaxItems=128
	// +listType=map
	// +listMapKey=name
	// +optional
	Patterns []ScanPattern `json:"patterns,omitempty"`

	// Terms are words to find in any letter case, such as real names and internal identifiers. Character
	// width, Unicode normalisation and the white space between words are ignored. Acme matches ACME_URL
	// and newAcmeClient, but not acmes or acme2; a capital starts a word only for terms of four letters or
	// more. In Japanese, Chinese, Korean, Thai, Lao, Khmer and Burmese, a term matches inside longer text.
	// Terms of two or three letters occur by chance in binary files: allow those by paths.
	// +kubebuilder:validation:items:MinLength=2
	// +kubebuilder:validation:items:MaxLength=128
	// +kubebuilder:validation:MaxItems=1024
	// +listType=atomic
	// +optional
	Terms []string `json:"terms,omitempty"`

	// Allow lists findings to ignore as false alarms. A file or comment in the repository cannot suppress
	// a finding.
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Allow []ScanAllowance `json:"allow,omitempty"`
}

// ScanPattern is a regular expression that the scan looks for.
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

// ScanAllowance ignores the findings that match every field that it sets.
// +kubebuilder:validation:XValidation:rule="has(self.rule) || has(self.paths) || has(self.fingerprint)",message="set rule, paths or fingerprint"
type ScanAllowance struct {
	// Rule is the rule's name, as the finding shows it.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=128
	// +optional
	Rule string `json:"rule,omitempty"`

	// Paths match the file that the finding is in. An entry with paths never applies to the report or the
	// commit message.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Paths []Glob `json:"paths,omitempty"`

	// Fingerprint is the one that the finding shows. It covers the rule, the file and the match, so it
	// survives a move to another line, but not to another file.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=64
	// +optional
	Fingerprint string `json:"fingerprint,omitempty"`

	// Reason explains the entry to readers of the contract.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Reason string `json:"reason,omitempty"`
}
