package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Check is a command whose exit status proves something about a revision.
// +kubebuilder:validation:XValidation:rule="has(self.command) != (has(self.external) && self.external)",message="a check needs a command, unless it is external",fieldPath=".command"
type Check struct {
	// Name identifies the check in Evidence. "policy" is taken.
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// Command starts in the checkout, and passes by exiting 0 without changing a
	// tracked file.
	// +optional
	Command Command `json:"command,omitempty"`

	// Env adds to the contract's, and wins where both set a name.
	// +kubebuilder:validation:MaxItems=64
	// +listType=map
	// +listMapKey=name
	// +optional
	Env []EnvVar `json:"env,omitempty"`

	// External leaves the check to another system, which needs the verb attest on it.
	// +optional
	External bool `json:"external,omitempty"`

	// Image replaces the contract's image for this check. Setup still runs in the contract's.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Image string `json:"image,omitempty"`

	// Services run beside the check.
	// +kubebuilder:validation:MaxItems=4
	// +listType=atomic
	// +optional
	Services []Service `json:"services,omitempty"`

	// Reports that the command writes.
	// +optional
	Reports Reports `json:"reports,omitzero"`

	// FailsOnBaseWith makes this a regression test: besides passing on the change,
	// it must fail on the base with only these of the changed files put in.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	FailsOnBaseWith []Glob `json:"failsOnBaseWith,omitempty"`

	// Timeout fails a check that runs longer. The default is 15m, or the budget's
	// timeout if that is shorter. An external check blocks the lane after it, by default 1h.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s') && duration(self) <= duration('24h')",message="must be a duration from 1s to 24h, such as 10m"
	// +optional
	Timeout *metav1.Duration `json:"timeout,omitempty"`

	// Inputs are the files that the result depends on. While they stay the same,
	// a passed result is reused. The default is the whole tree.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	Inputs []Glob `json:"inputs,omitempty"`

	// Needs names earlier checks whose output this one uses, so that they run
	// whenever it does. An earlier check without inputs is always taken to be needed.
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:items:MaxLength=40
	// +listType=atomic
	// +optional
	Needs []string `json:"needs,omitempty"`

	// DefinedBy are the files that say what the check does. Changing one needs a
	// sign-off by the role maintainer.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	DefinedBy []Glob `json:"definedBy,omitempty"`

	// Bypassable lets a person with the verb bypass waive the check for one revision.
	// +optional
	Bypassable bool `json:"bypassable,omitempty"`
}

// Reports are files that a check writes, given from the repository's root.
type Reports struct {
	// JUnit reports put the names of failing tests in the summary.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	JUnit []Glob `json:"junit,omitempty"`

	// Coverage is a report in LCOV, Cobertura, Clover, JaCoCo or Go's format, for testCoverageDelta.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Coverage string `json:"coverage,omitempty"`
}

// Service is a container, such as a database, that a check reaches on localhost.
// It sees neither the checkout nor any Secret.
type Service struct {
	// Name of the service.
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// Image to run.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=512
	Image string `json:"image"`

	// Command replaces the image's entry point and arguments.
	// +optional
	Command Command `json:"command,omitempty"`

	// Env is added to the image's environment.
	// +kubebuilder:validation:MaxItems=32
	// +listType=atomic
	// +optional
	Env []EnvVar `json:"env,omitempty"`

	// Port must accept connections before the check starts.
	// +kubebuilder:validation:Minimum=1024
	// +kubebuilder:validation:Maximum=65535
	Port int32 `json:"port"`

	// RunAsUser is for an image that needs a user of its own. The default is 1000.
	// +kubebuilder:validation:Minimum=1
	// +optional
	RunAsUser int64 `json:"runAsUser,omitempty"`
}

// EnvVar is a variable of the environment.
type EnvVar struct {
	// Name of the variable.
	// +kubebuilder:validation:MaxLength=128
	// +kubebuilder:validation:Pattern=`^[A-Za-z_][A-Za-z0-9_]*$`
	Name string `json:"name"`

	// Value is taken as it is.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	Value string `json:"value,omitempty"`
}

// Baseline is what a check gives on the base commit.
type Baseline struct {
	// Check is its name.
	// +kubebuilder:validation:MaxLength=40
	Check string `json:"check"`

	// Definition is the check's at the time.
	Definition Digest `json:"definition"`

	// Images covers what the names of its images resolved to, as in Evidence.
	// +optional
	Images Digest `json:"images,omitempty"`

	// Sequence is that of the run, if it was this lane's own.
	// +optional
	Sequence int32 `json:"sequence,omitempty"`

	// Passed says whether it did.
	Passed bool `json:"passed"`

	// Fingerprint is that of its failure.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	Fingerprint string `json:"fingerprint,omitempty"`

	// Coverage is what its report measured.
	// +optional
	Coverage *Coverage `json:"coverage,omitempty"`
}
