package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// BackpressureContract says what agents may not do to some repositories, and what they must prove
// before their work is published. It names the images, credentials and network access of lanes, so
// whoever may write one administers the workspace.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=bpc;contract;contracts,categories=lanekeeper
// +kubebuilder:printcolumn:name="Repository",type=string,JSONPath=`.spec.repositories[0].url`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Status",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].message`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type BackpressureContract struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// Spec holds the contract's rules and settings.
	// +required
	Spec ContractSpec `json:"spec"`

	// Status says whether lanes can use the contract. Its observedGeneration is -1
	// until the controller has seen the contract.
	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status ContractStatus `json:"status,omitzero"`
}

// ContractSpec holds a contract's rules and settings.
type ContractSpec struct {
	// Repositories that this contract governs. Only one contract in a workspace
	// may list a repository. A contract with none holds only policy, and applies
	// to every lane in its workspace, or in the cluster if it is in the
	// operator's namespace.
	// +kubebuilder:validation:MaxItems=100
	// +listType=atomic
	// +optional
	Repositories []Repository `json:"repositories,omitempty"`

	// Image is the default for agents and checks.
	// +kubebuilder:validation:MaxLength=512
	// +optional
	Image string `json:"image,omitempty"`

	// Checkout says how much history, and which submodules, agents and checks get.
	// +optional
	Checkout Checkout `json:"checkout,omitzero"`

	// Env is added to the environment of setup, the agents and the checks. It overrides the image's
	// variables, CI and the proxy variables, but not those that point an agent CLI at the warden. HOME and
	// names that start with LANE_ are refused. A command's program is looked up on the PATH that the
	// command gets. Changing a variable makes the Evidence of the checks that get it stale.
	// +kubebuilder:validation:MaxItems=64
	// +listType=map
	// +listMapKey=name
	// +optional
	Env []EnvVar `json:"env,omitempty"`

	// Setup prepares each fresh checkout, before the agent and before the checks.
	// +optional
	Setup *Setup `json:"setup,omitempty"`

	// Agents that a lane may ask for. The first is the default. With none, lanes
	// can only verify.
	// +kubebuilder:validation:MaxItems=16
	// +listType=map
	// +listMapKey=name
	// +optional
	Agents []Agent `json:"agents,omitempty"`

	// Policy is what no lane can opt out of. The policies of all contracts that
	// apply to a lane add up.
	// +optional
	Policy Policy `json:"policy,omitzero"`

	// PolicySignature is an owner's signature of the policy, the repositories and
	// the contract's namespace and name. `kubectl lane sign` writes it. It is needed
	// where a cluster administrator has pinned owners' keys, and ignored elsewhere.
	// +kubebuilder:validation:MaxLength=8192
	// +optional
	PolicySignature string `json:"policySignature,omitempty"`

	// Checks run in this order on a clean checkout, and stop at the first failure.
	// +kubebuilder:validation:MaxItems=32
	// +listType=map
	// +listMapKey=name
	// +optional
	Checks []Check `json:"checks,omitempty"`

	// Scenarios are the kinds of change. The first is the default for a lane that declares none.
	// +kubebuilder:validation:MaxItems=16
	// +listType=map
	// +listMapKey=name
	// +optional
	Scenarios []Scenario `json:"scenarios,omitempty"`

	// Escalations add scenarios, checks or reviewers based on the actual change, whichever scenario the
	// lane declared.
	// +kubebuilder:validation:MaxItems=64
	// +listType=map
	// +listMapKey=name
	// +optional
	Escalations []Escalation `json:"escalations,omitempty"`

	// Skip lists the changes that need no checks.
	// +kubebuilder:validation:MaxItems=16
	// +listType=map
	// +listMapKey=name
	// +optional
	Skip []Skip `json:"skip,omitempty"`

	// Safeguards require a sign-off for a change that could weaken its own verification, such as one that
	// deletes tests. All are on by default.
	// +optional
	Safeguards Safeguards `json:"safeguards,omitzero"`

	// Scan tunes the search, in added lines and in the agent's report, for what must not be published. It
	// always looks for secrets and for SQL built by concatenation.
	// +optional
	Scan Scan `json:"scan,omitzero"`

	// Context says where lanes get their context. Context is advisory: a source that is missing or
	// malformed is noted, and stops no lane.
	// +optional
	Context ContextSources `json:"context,omitzero"`

	// Committee is a set of agents that review each change after its checks have passed, and before any
	// person is asked. It applies in the modes Change and VerifyOnly, and takes one place under
	// pace.maxActive. Reviews use no attempt, and count against the lane's budget and pace.dailyCost.
	// Members share the remaining budget equally; one that uses up its share runs again with what the
	// others left.
	// +optional
	Committee *Committee `json:"committee,omitempty"`

	// Pace limits how many lanes run at once. Waiting lanes start in order of arrival. A queued lane keeps
	// its phase, has no deadline and uses no budget. Publishing, probes and verifying a lane that has
	// succeeded never wait.
	// +optional
	Pace Pace `json:"pace,omitzero"`

	// Reviewers holds settings for roles. A role needs no entry to be used.
	// +kubebuilder:validation:MaxItems=32
	// +listType=map
	// +listMapKey=name
	// +optional
	Reviewers []Reviewer `json:"reviewers,omitempty"`

	// Budget bounds what one lane may spend.
	// +optional
	Budget Budget `json:"budget,omitzero"`

	// Sandbox configures the pods that a lane runs in.
	// +optional
	Sandbox Sandbox `json:"sandbox,omitzero"`
}

// Repository is a git repository and the credentials for it.
type Repository struct {
	// URL is an https://, ssh:// or user@host:path address, with no password in it. URLs that differ only
	// in scheme, user, default port, letter case or .git name the same repository.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=512
	URL string `json:"url"`

	// Credentials names a Secret with username and password (and ca.crt, for a private certificate
	// authority), or with ssh-privatekey and known_hosts. The username may be left out unless
	// the host checks it.
	// +optional
	Credentials *SecretReference `json:"credentials,omitempty"`

	// PushCredentials is used to publish, where it differs from credentials.
	// +optional
	PushCredentials *SecretReference `json:"pushCredentials,omitempty"`

	// Forge makes lanes open pull requests and set commit statuses. Without it, a lane only pushes a
	// branch.
	// +optional
	Forge *Forge `json:"forge,omitempty"`

	// SigningKey names a Secret whose ssh-privatekey signs published commits. The Secret's optional keys
	// name and email set the committer. The key must have no passphrase, and is mounted only in the
	// publish pod. The commit that merges several dependencies is not signed, nor is one that the branch
	// already holds with the same tree and parents.
	// +optional
	SigningKey *SecretReference `json:"signingKey,omitempty"`
}

// Setup prepares a checkout, usually by installing its dependencies.
type Setup struct {
	// Command starts in the checkout. It must not change tracked files.
	Command Command `json:"command"`

	// Env is added to the contract's env, and takes precedence where both set a name.
	// +kubebuilder:validation:MaxItems=64
	// +listType=map
	// +listMapKey=name
	// +optional
	Env []EnvVar `json:"env,omitempty"`

	// Timeout fails a setup that runs longer. The default is 15m.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s') && duration(self) <= duration('24h')",message="must be a duration from 1s to 24h, such as 10m"
	// +optional
	Timeout *metav1.Duration `json:"timeout,omitempty"`
}

// Reviewer holds the settings of one role.
type Reviewer struct {
	// Name is a role that a rule requires, or maintainer.
	// +kubebuilder:validation:MaxLength=40
	// +kubebuilder:validation:Pattern=`^[a-z0-9]([-a-z0-9]*[a-z0-9])?$`
	Name string `json:"name"`

	// AllowSelfSignOff lets those who asked for a lane sign it off.
	// +optional
	AllowSelfSignOff bool `json:"allowSelfSignOff,omitempty"`

	// ServiceAccounts that may decide in this role, each as NAME in this workspace or as NAMESPACE/NAME.
	// They still need the verb signoff. List only accounts that lane authors cannot impersonate.
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:MaxLength=317
	// +kubebuilder:validation:items:Pattern=`^([a-z0-9][-a-z0-9]*/)?[a-z0-9][-a-z0-9.]*$`
	// +listType=atomic
	// +optional
	ServiceAccounts []string `json:"serviceAccounts,omitempty"`
}

// Budget bounds what one lane may spend. A retry can renew it.
type Budget struct {
	// Attempts is how many times the agent may run. A run that dies or ends without a result is not
	// counted. The default is 3.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=50
	// +optional
	Attempts int32 `json:"attempts,omitempty"`

	// Timeout is the running time of the agent and the checks together. Waiting is not counted. The
	// default is 1h. When it runs out, the agent is stopped and its work is kept. Checks still finish,
	// under their own timeouts.
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s') && duration(self) <= duration('24h')",message="must be a duration from 1s to 24h, such as 1h"
	// +optional
	Timeout *metav1.Duration `json:"timeout,omitempty"`

	// Tokens bounds the model's input and output tokens together, cached or not. Like cost and requests,
	// it can be exceeded by the answers in flight, by what a lost pod spent since its journal was last
	// stored (a few seconds, or as long as the store is down), and by a call that broke off before its
	// first byte.
	// +kubebuilder:validation:Minimum=1
	// +optional
	Tokens int64 `json:"tokens,omitempty"`

	// Cost bounds what the model's tokens cost, at the agent's prices.
	// +optional
	Cost Amount `json:"cost,omitempty"`

	// Requests bounds the calls to the model. The default is 1000, because an
	// agent CLI can loop without end.
	// +kubebuilder:validation:Minimum=1
	// +optional
	Requests int64 `json:"requests,omitempty"`

	// Retries is how often people may renew one lane's budget with
	// lanekeeper.dev/retry. The default is 3.
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=20
	// +optional
	Retries *int32 `json:"retries,omitempty"`
}

// ContractStatus says whether lanes can use a contract.
type ContractStatus struct {
	// ObservedGeneration is the generation that the conditions describe.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Spend is what the contract's lanes spent in a day. It is set only if pace.dailyCost is.
	// +optional
	Spend DailySpend `json:"spend,omitzero"`

	// Memory tells clients where to read the workspace's memory.
	// +optional
	Memory MemoryAccess `json:"memory,omitzero"`

	// Conditions holds Ready.
	// +kubebuilder:validation:MaxItems=8
	// +listType=map
	// +listMapKey=type
	// +optional
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// MemoryAccess is where readers of a contract reach its workspace's memory, through
// the API server's service proxy.
type MemoryAccess struct {
	// Namespace of the gateway's Service.
	// +kubebuilder:validation:MaxLength=63
	Namespace string `json:"namespace"`
}

// BackpressureContractList is a list of contracts.
// +kubebuilder:object:root=true
type BackpressureContractList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []BackpressureContract `json:"items"`
}
