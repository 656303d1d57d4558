package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Check is a command whose exit status proves something about a revision.
// +kubebuilder:validation:XValidation:rule="has(self.command) != (has(self.external) && self.external)",message="a check needs a command, unless it is external",fieldPath=".command"
type Check struct {
	// Name identifies the check in Evidence. The name "policy" is reserved.
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// Command starts in the checkout, and passes by exiting 0 without changing a
	// tracked file.
	// +optional
	Command Command `json:"command,omitempty"`

	// Env is added to the contract's env, and takes precedence where both set a name.
	// +kubebuilder:validation:MaxItems=64
	// +listType=map
	// +listMapKey=name
	// +optional
	Env []EnvVar `json:"env,omitempty"`

	// External means that another system runs the check and reports its result. That system needs the verb
	// attest on the check.
	// +optional
	External bool `json:"external,omitempty"`

	// Image replaces the contract's image for this check, which then runs in another container of the same
	// pod, with sandbox.resources. Evidence records the image's digest. Setup still runs in the contract's
	// image.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Image string `json:"image,omitempty"`

	// Services run beside the check.
	// +kubebuilder:validation:MaxItems=4
	// +listType=map
	// +listMapKey=name
	// +optional
	Services []Service `json:"services,omitempty"`

	// Reports that the command writes, by their paths from the repository's root. They are removed before
	// it runs, so it fails if a committed one does not come back the same.
	// +optional
	Reports Reports `json:"reports,omitzero"`

	// FailsOnBaseWith makes this a regression test. The check must pass on the change, and must fail on
	// the base commit plus the changed files that match these globs.
	// +kubebuilder:validation:MaxItems=64
	// +listType=atomic
	// +optional
	FailsOnBaseWith []Glob `json:"failsOnBaseWith,omitempty"`

	// HeldOut adds tests that no agent sees. The check then runs in a pod of its own.
	// +optional
	HeldOut *HeldOut `json:"heldOut,omitempty"`

	// Timeout fails a check that runs longer. The default is 15m, or the budget's
	// timeout if that is shorter. An external check blocks the lane after it, by default 1h.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s') && duration(self) <= duration('24h')",message="must be a duration from 1s to 24h, such as 10m"
	// +optional
	Timeout *metav1.Duration `json:"timeout,omitempty"`

	// Inputs are the files that the result depends on, in addition to those in definedBy. While they stay
	// the same, a passed result is reused. The default is the whole tree.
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

	// DefinedBy adds to the files that Lanekeeper works out from the command, as those that determine what the check does.
	// An entry can name a part of a JSON, TOML, YAML, INI or XML file by its keys, as in package.json#scripts.test.
	// Changing one needs a sign-off by safeguards.reviewer, by default maintainer.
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
	// JUnit reports put the names of failing tests in the summary. At most 10,000 files and 64 MiB
	// together are read.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	JUnit []Glob `json:"junit,omitempty"`

	// Coverage is a coverage report of at most 64 MiB, for testCoverageDelta. The format is detected from
	// the content: LCOV (DA), Cobertura (hits), JaCoCo (ci) and Clover count lines, and Go's profile
	// counts statements. Clover's method declarations and testproject are left out, and a condition that
	// went either way is covered. What is listed several times counts once, and is covered if any listing
	// says so, so LCOV or Go reports can be joined with cat. A report's own totals count only where it
	// lists no lines.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Coverage string `json:"coverage,omitempty"`
}

// Service is a container, such as a database, that a check reaches on localhost. It sees neither the
// checkout nor any Secret. It runs under the restricted Pod Security level and the pod's
// NetworkPolicy, with no token or shared volume. It requests 50m of CPU and 128 MiB, and is limited to
// 2 CPUs, 2 GiB of memory and 2 GiB of disk. It starts with the pod, even if its check is skipped or
// reused, and is not restarted. Its output is not stored. $(NAME) is not expanded in its command or
// env.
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
	// +listType=map
	// +listMapKey=name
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

// EnvVar is an environment variable.
type EnvVar struct {
	// Name of the variable.
	// +kubebuilder:validation:MaxLength=128
	// +kubebuilder:validation:Pattern=`^[A-Za-z_][A-Za-z0-9_]*$`
	Name string `json:"name"`

	// Value is used literally: neither $NAME nor $(NAME) is expanded. A number needs quotes.
	// +kubebuilder:validation:MaxLength=4096
	// +optional
	Value string `json:"value,omitempty"`
}

// Baseline is the result of a check on the base commit.
type Baseline struct {
	// Check is the check's name.
	// +kubebuilder:validation:MaxLength=40
	Check string `json:"check"`

	// Definition is the digest of the check's definition when it ran.
	Definition Digest `json:"definition"`

	// Images is a digest of the resolved images that the check ran with, as in Evidence.
	// +optional
	Images Digest `json:"images,omitempty"`

	// Sequence is the run's sequence number, if this lane ran the check itself.
	// +optional
	Sequence int32 `json:"sequence,omitempty"`

	// Passed is true if the check passed on the base commit.
	Passed bool `json:"passed"`

	// Fingerprint identifies the failure, if the check failed.
	// +kubebuilder:validation:MaxLength=64
	// +optional
	Fingerprint string `json:"fingerprint,omitempty"`

	// Coverage is what its report measured.
	// +optional
	Coverage *Coverage `json:"coverage,omitempty"`
}
