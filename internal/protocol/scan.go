package protocol

// Scan is what the contract adds to the built-in search for what must not be published.
type Scan struct {
	Patterns []ScanPattern   `json:"patterns,omitempty"`
	Terms    []string        `json:"terms,omitempty"`
	Allow    []ScanAllowance `json:"allow,omitempty"`
}

// ScanPattern is something to find.
type ScanPattern struct {
	Name  string `json:"name"`
	Regex string `json:"regex"`
}

// ScanAllowance allows the findings for which all that it sets holds.
type ScanAllowance struct {
	Rule        string   `json:"rule,omitempty"`
	Paths       []string `json:"paths,omitempty"`
	Fingerprint string   `json:"fingerprint,omitempty"`
}
