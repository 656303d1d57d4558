package frozen

// Policy is what an owner signs of a contract.
type Policy struct {
	Forbid []struct {
		Name         string   `json:"name,omitempty"`
		Paths        []string `json:"paths,omitempty"`
		Dependencies []string `json:"dependencies,omitempty"`
		Reason       string   `json:"reason,omitempty"`
	} `json:"forbid,omitempty"`
	Require []struct {
		Reviewer          string   `json:"reviewer,omitempty"`
		OnPaths           []string `json:"onPaths,omitempty"`
		TestCoverageDelta string   `json:"testCoverageDelta,omitempty"`
	} `json:"require,omitempty"`
}

// Rules are the policies in force, added up.
type Rules struct {
	Forbid []struct {
		Name         string   `json:"name"`
		Paths        []string `json:"paths,omitempty"`
		Dependencies []string `json:"dependencies,omitempty"`
		Reason       string   `json:"reason,omitempty"`
	} `json:"forbid,omitempty"`
	Require []struct {
		Name     string   `json:"name"`
		Reviewer string   `json:"reviewer"`
		OnPaths  []string `json:"onPaths,omitempty"`
	} `json:"require,omitempty"`
}

// Violation goes into the fingerprint of a failure.
type Violation struct {
	Rule   string `json:"rule"`
	Reason string `json:"reason,omitempty"`
	File   string `json:"file,omitempty"`
	Detail string `json:"detail"`
}

// Selection is what chooses a change's checks and reviewers.
type Selection struct {
	Mode     string `json:"mode"`
	Scenario string `json:"scenario,omitempty"`
	Planned  Demand `json:"planned,omitzero"`
	Checks   []struct {
		Name     string   `json:"name"`
		Inputs   []string `json:"inputs,omitempty"`
		Needs    []string `json:"needs,omitempty"`
		Coverage bool     `json:"coverage,omitempty"`
		Command  []string `json:"command,omitempty"`
		Env      []string `json:"env,omitempty"`
		Parts    []string `json:"parts,omitempty"`
		HeldOut  bool     `json:"heldOut,omitempty"`
	} `json:"checks"`
	Scenarios []struct {
		Name string `json:"name"`
		Demand
	} `json:"scenarios,omitempty"`
	Escalations []struct {
		Name                string   `json:"name"`
		Paths               []string `json:"paths,omitempty"`
		Ownership           string   `json:"ownership,omitempty"`
		DependenciesChanged bool     `json:"dependenciesChanged,omitempty"`
		Expression          string   `json:"expression,omitempty"`
		Demand
	} `json:"escalations,omitempty"`
	Skips []struct {
		Name   string   `json:"name"`
		Paths  []string `json:"paths"`
		Except []string `json:"except,omitempty"`
	} `json:"skips,omitempty"`
	Safeguards struct {
		Reviewer string   `json:"reviewer"`
		Disable  []string `json:"disable,omitempty"`
	} `json:"safeguards"`
	Setup []string `json:"setup,omitempty"`
}

// Demand is a part of Selection.
type Demand struct {
	Scenarios []string `json:"scenarios,omitempty"`
	Checks    []string `json:"checks,omitempty"`
	Reviewers []string `json:"reviewers,omitempty"`
}

// Scan is what a contract adds to the built-in scan.
type Scan struct {
	Patterns []struct {
		Name  string `json:"name"`
		Regex string `json:"regex"`
	} `json:"patterns,omitempty"`
	Terms []string `json:"terms,omitempty"`
	Allow []struct {
		Rule        string   `json:"rule,omitempty"`
		Paths       []string `json:"paths,omitempty"`
		Fingerprint string   `json:"fingerprint,omitempty"`
	} `json:"allow,omitempty"`
}
