// Package protocol is what the controller, the gateway, a lane's pods and the
// CLI say to each other. It imports nothing of Kubernetes, to keep the runner small.
package protocol

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/digest"
)

// The gateway's Service.
const (
	GatewayService = "lanekeeper-gateway"
	// GatewayPort serves HTTPS. The Service names it "https".
	GatewayPort = 8443
	// CanaryPort accepts every connection and is not open to the sandbox. A pod that
	// can reach it is not under its NetworkPolicy.
	CanaryPort = 8444
	// Audience is that of the tokens that pods present. The API server refuses them.
	Audience = "lanekeeper-gateway"
)

// HeaderDigest carries the digest of an upload.
const HeaderDigest = "Lanekeeper-Digest"

// Limits of the artifact store, in bytes.
const (
	MaxSnapshotSize = 4 << 30
	MaxArtifactSize = 256 << 20
	// MaxRunSize bounds all that one run uploads, a snapshot aside.
	MaxRunSize = 1 << 30
	// MaxFetchSize is room for the largest snapshot as it is fetched and as it is packed, and less than a pod's disk.
	MaxFetchSize = 2*MaxSnapshotSize + 1<<30
)

// Lane identifies a lane to the gateway.
type Lane struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// UID is set in a task, for what is signed, and by callers that are not the lane's pods.
	UID string `json:"uid,omitempty"`
}

// ArtifactName names a file of the run with the given sequence.
func ArtifactName(sequence int32, file string) string { return fmt.Sprintf("%d/%s", sequence, file) }

// ArtifactPath is the URL path at which the lane's pods reach one of its artifacts.
func (l Lane) ArtifactPath(name string) string { return l.path("artifacts", name) }

// SnapshotPath is the URL path of a base commit of the lane's repository.
func (l Lane) SnapshotPath(commit string) string { return l.path("snapshots", commit) }

func (l Lane) path(kind, name string) string {
	return path.Join("/v1/lanes", l.Namespace, l.Name, kind, name)
}

// Gateway is how to reach the gateway, without DNS.
type Gateway struct {
	IP         string `json:"ip"`
	ServerName string `json:"serverName"`
	// CA holds certificate authorities, in PEM.
	CA string `json:"ca"`
}

// Address is that of one of the gateway's ports.
func (g Gateway) Address(port int) string { return net.JoinHostPort(g.IP, strconv.Itoa(port)) }

// URL is the base of the gateway's API.
func (g Gateway) URL() string { return "https://" + g.Address(GatewayPort) }

// TLS trusts the gateway and nobody else.
func (g Gateway) TLS() *tls.Config {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(g.CA)) // with none, every handshake fails
	return &tls.Config{RootCAs: roots, ServerName: g.ServerName}
}

// The calls that lead to a lane's audit record. Neither has a body.
const (
	// CallCopy has the gateway copy what the record will need.
	CallCopy = "copy"
	// CallSeal has it store the record, and is answered with a Receipt.
	CallSeal = "seal"
)

// SealingPath is the URL path of one of those calls. It has the UID, because the lane may be gone.
func (l Lane) SealingPath(call string) string { return l.path("sealing", l.UID+"/"+call) }

// Receipt tells of a stored record.
type Receipt struct {
	// Digest is that of the envelope.
	Digest string    `json:"digest"`
	Time   time.Time `json:"time"`
	// Decisions counts the ledger's entries in it.
	Decisions int32 `json:"decisions"`
}

// SnapshotName names a further snapshot of a commit, such as its history. The recipe is
// all else that decides the content. The snapshot of a commit's own files has the commit's ID.
func SnapshotName(commit string, recipe ...string) string {
	return commit + "." + digest.Hex(32, recipe...)
}

// SnapshotCommit returns the commit that a snapshot belongs to.
func SnapshotCommit(name string) string {
	commit, _, _ := strings.Cut(name, ".")
	return commit
}
