package v1alpha1

// Policy is what a change may not do, and who must see it.
type Policy struct {
	// Forbid lists what no change may touch or add.
	// +kubebuilder:validation:MaxItems=2000
	// +listType=atomic
	// +optional
	Forbid []ForbidRule `json:"forbid,omitempty"`

	// Require lists what a change needs besides passing the checks.
	// +kubebuilder:validation:MaxItems=200
	// +listType=atomic
	// +optional
	Require []RequireRule `json:"require,omitempty"`
}

// ForbidRule forbids changing some paths, or adding some packages.
// +kubebuilder:validation:XValidation:rule="has(self.paths) || has(self.dependencies)",message="a rule needs paths or dependencies"
type ForbidRule struct {
	// Name identifies the rule in refusals. The default is its position.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9][-A-Za-z0-9_.]*$`
	// +optional
	Name string `json:"name,omitempty"`

	// Paths that may not be added, changed, moved or deleted, in any letter case.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	Paths []Glob `json:"paths,omitempty"`

	// Dependencies that may not be added to a manifest or lockfile. An npm alias or Cargo's "package ="
	// counts as the real package only; an npm: or jsr: specifier or a CDN address as the package in it; a
	// tarball or git address as both its key and its package or repository; an override or resolution as
	// its substitute; a Go replace as the replacement too; a variable as each of its values. Python
	// constraints, Maven's managed dependencies, plugins and parents, NuGet's PackageVersion and Update,
	// and Cargo's patch count. Comments, exclusions, version pins in overrides, the project's own name,
	// workspace: entries and go.sum lines with only a /go.mod hash do not.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=1024
	// +listType=atomic
	// +optional
	Dependencies []Package `json:"dependencies,omitempty"`

	// Reason is shown to the agent or person whose change the rule refuses.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Reason string `json:"reason,omitempty"`
}

// RequireRule asks for a sign-off, or for a bound on test coverage.
// +kubebuilder:validation:XValidation:rule="has(self.reviewer) != has(self.testCoverageDelta)",message="a rule needs either reviewer or testCoverageDelta"
// +kubebuilder:validation:XValidation:rule="!has(self.onPaths) || has(self.reviewer)",message="onPaths goes with reviewer",fieldPath=".onPaths"
type RequireRule struct {
	// Reviewer is the role that must sign off the revision.
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	// +optional
	Reviewer string `json:"reviewer,omitempty"`

	// OnPaths limits the rule to changes that touch these paths, in any letter
	// case. The default is every change.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=256
	// +listType=atomic
	// +optional
	OnPaths []Glob `json:"onPaths,omitempty"`

	// TestCoverageDelta bounds the change in coverage, in percentage points, as
	// in ">= 0".
	// +kubebuilder:validation:MaxLength=16
	// +kubebuilder:validation:Pattern=`^>=? *[-+]?[0-9]{1,3}(\.[0-9]{1,2})? *%?$`
	// +optional
	TestCoverageDelta string `json:"testCoverageDelta,omitempty"`
}
