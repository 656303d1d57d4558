package protocol

// Purpose is why a pod asks for a tunnel. Each opens other hosts, and only
// trusted containers name one.
type Purpose string

// The purposes.
const (
	PurposeEgress     Purpose = "egress"
	PurposeRegistry   Purpose = "registry"
	PurposeModel      Purpose = "model"
	PurposeEmbeddings Purpose = "embeddings"
	PurposeGit        Purpose = "git"
	PurposeForge      Purpose = "forge"
)

// Headers of a CONNECT request to the gateway, and of its answer.
const (
	// HeaderLane carries NAMESPACE/NAME.
	HeaderLane    = "Lanekeeper-Lane"
	HeaderPurpose = "Lanekeeper-Purpose"
	// HeaderRefused marks a 403 that is about the destination, and not about the pod.
	HeaderRefused = "Lanekeeper-Refused"
)

// NetworkSecret, in the operator's namespace, holds the installation's network settings.
const NetworkSecret = "lanekeeper-network"

// NetworkPath is the URL path of the lane's Network.
func (l Lane) NetworkPath() string { return l.path("network", "") }

// Network is what a pod may know of the installation's network settings.
type Network struct {
	// CA holds certificate authorities to trust besides the system's, in PEM.
	CA string `json:"ca,omitempty"`
	// TunnelGit is set if the lane's git host lies behind the upstream proxy.
	TunnelGit bool `json:"tunnelGit,omitempty"`
	// TunnelForge is the same for the API of its forge.
	TunnelForge bool `json:"tunnelForge,omitempty"`
}
