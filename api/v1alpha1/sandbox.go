package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// NetworkIsolation says what happens on a cluster that does not enforce NetworkPolicy.
// +kubebuilder:validation:Enum=Required;BestEffort
type NetworkIsolation string

const (
	// NetworkIsolationRequired blocks the lane before any untrusted code runs.
	NetworkIsolationRequired NetworkIsolation = "Required"
	// NetworkIsolationBestEffort accepts the risk and runs it anyway.
	NetworkIsolationBestEffort NetworkIsolation = "BestEffort"
)

// Sandbox configures the pods that a lane runs in.
type Sandbox struct {
	// Egress lists the hosts that setup, the agent and the checks may reach, each
	// as HOST, *.DOMAIN, or either with :PORT. Without a port it means 443 and 80.
	// +kubebuilder:validation:MaxItems=128
	// +kubebuilder:validation:items:MaxLength=260
	// +listType=atomic
	// +optional
	Egress []string `json:"egress,omitempty"`

	// Registries are package registries that need a token. The sandbox can
	// download from them, and never sees it.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	Registries []Registry `json:"registries,omitempty"`

	// NetworkIsolation is Required by default: a lane blocks if its pod is not isolated from the network
	// within 30 seconds. BestEffort runs it anyway.
	// +optional
	NetworkIsolation NetworkIsolation `json:"networkIsolation,omitempty"`

	// Resources of the containers that run the agent and the checks.
	// +optional
	Resources Resources `json:"resources,omitzero"`

	// RuntimeClassName selects a runtime, such as gVisor or Kata, for the pods
	// that run untrusted code.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	RuntimeClassName string `json:"runtimeClassName,omitempty"`

	// NodeSelector places all of a lane's pods.
	// +kubebuilder:validation:MaxProperties=16
	// +optional
	NodeSelector map[string]LabelValue `json:"nodeSelector,omitempty"`

	// Tolerations of all of a lane's pods.
	// +kubebuilder:validation:MaxItems=16
	// +listType=atomic
	// +optional
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`

	// ImagePullSecrets of all of a lane's pods.
	// +kubebuilder:validation:MaxItems=8
	// +listType=atomic
	// +optional
	ImagePullSecrets []SecretReference `json:"imagePullSecrets,omitempty"`
}

// Registry is a package registry that needs a token.
type Registry struct {
	// URL is the registry's base URL. The token is added to GET and HEAD requests for paths below it.
	// +kubebuilder:validation:MaxLength=512
	URL string `json:"url"`

	// Credentials holds the token.
	Credentials SecretKeyReference `json:"credentials"`

	// Username sends the token as the password of basic authentication. Without
	// one, it is sent as a bearer token.
	// +kubebuilder:validation:MaxLength=256
	// +optional
	Username string `json:"username,omitempty"`
}

// LabelValue is the value of a node's label.
// +kubebuilder:validation:MaxLength=63
type LabelValue string

// Resources are a container's requests and limits.
type Resources struct {
	// Requests default to 100m of CPU, 256Mi of memory and 256Mi of disk, or to
	// the limit where that is lower.
	// +optional
	Requests Quantities `json:"requests,omitzero"`

	// Limits default to 2 CPUs, 4Gi of memory and 10Gi of disk, or to the request
	// where that is higher.
	// +optional
	Limits Quantities `json:"limits,omitzero"`
}

// Quantities are amounts of the resources that a sandbox uses.
type Quantities struct {
	// CPU in cores.
	// +optional
	CPU *resource.Quantity `json:"cpu,omitempty"`

	// Memory in bytes.
	// +optional
	Memory *resource.Quantity `json:"memory,omitempty"`

	// EphemeralStorage in bytes: the checkout, the home directory and /tmp.
	// +optional
	EphemeralStorage *resource.Quantity `json:"ephemeral-storage,omitempty"`
}
