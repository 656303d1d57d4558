package protocol

import (
	"fmt"
	"path"
	"regexp"
)

// KeysPath is where anyone may get the installation's public keys, in PEM, newest first.
const KeysPath = "/v1/keys"

// What the path of each kind of Query starts with. config/webhook matches them too.
const (
	ArtifactsPath = "/v1/artifacts/"
	MemoryPath    = "/v1/memory/"
	AuditPath     = "/v1/audit/"
)

// Query is what a reader may ask of the gateway: an ArtifactQuery, a MemoryListing or an AuditQuery.
type Query interface {
	// Path is the query's URL path.
	Path() string
}

// ArtifactQuery asks for an artifact of a lane that still exists. The lane's UID
// keeps it from reaching an earlier or a later lane of the same name.
type ArtifactQuery struct {
	Lane Lane
	Name string
}

// Path is the query's URL path.
func (q ArtifactQuery) Path() string {
	return path.Join(ArtifactsPath, q.Lane.Namespace, q.Lane.Name, q.Lane.UID, q.Name)
}

// MemoryListing asks for all that a workspace remembers.
type MemoryListing struct {
	Namespace string
	// Contract is set by a reader who may get that one, and not list them all.
	Contract string
}

// Path is the query's URL path.
func (q MemoryListing) Path() string { return path.Join(MemoryPath, q.Namespace, q.Contract) }

// The tenants that an AuditQuery can name.
const (
	// TenantCurrent is the namespace that has the name now.
	TenantCurrent = "current"
	// TenantAll is every namespace that has had the name.
	TenantAll = "all"
)

// AuditQuery asks for the list of a lane's or a commit's records, for one of a
// lane's records, or for an artifact that this record refers to.
type AuditQuery struct {
	Namespace, Tenant string
	// Either Commit is set, or Lane. The ID of a tree, or one of audit.PatchKeys, may stand for a commit.
	Commit                 string
	Lane, Record, Artifact string
}

// Path is the query's URL path.
func (q AuditQuery) Path() string {
	if q.Commit != "" {
		return path.Join(AuditPath, q.Namespace, q.Tenant, "commits", q.Commit)
	}
	return path.Join(AuditPath, q.Namespace, q.Tenant, "lanes", q.Lane, q.Record, q.Artifact)
}

// These keep everything that could leave a directory out of the store's keys.
const (
	namespacePart = `([a-z0-9-]{1,63})`
	namePart      = `([a-z0-9][a-z0-9.-]{0,252})`
	idPart        = `([0-9a-f-]{1,64})`
	artifactPart  = `([0-9]{1,10}/[A-Za-z0-9][A-Za-z0-9._-]{0,99})`
)

var (
	artifactQuery = regexp.MustCompile(`^` + ArtifactsPath + namespacePart + `/` + namePart + `/` + idPart + `/` + artifactPart + `$`)
	memoryListing = regexp.MustCompile(`^` + MemoryPath + namespacePart + `(?:/` + namePart + `)?$`)
	auditQuery    = regexp.MustCompile(`^` + AuditPath + namespacePart + `/(current|all)/` +
		`(?:commits/([0-9a-f]{40}|[0-9a-f]{64})|lanes/` + namePart + `(?:/` + idPart + `(?:/` + artifactPart + `)?)?)$`)
)

// ParseQuery is the inverse of Path.
func ParseQuery(urlPath string) (Query, error) {
	if m := artifactQuery.FindStringSubmatch(urlPath); m != nil {
		return ArtifactQuery{Lane: Lane{Namespace: m[1], Name: m[2], UID: m[3]}, Name: m[4]}, nil
	}
	if m := memoryListing.FindStringSubmatch(urlPath); m != nil {
		return MemoryListing{Namespace: m[1], Contract: m[2]}, nil
	}
	if m := auditQuery.FindStringSubmatch(urlPath); m != nil {
		return AuditQuery{Namespace: m[1], Tenant: m[2], Commit: m[3], Lane: m[4], Record: m[5], Artifact: m[6]}, nil
	}
	return nil, fmt.Errorf("%.200q names no artifact, memory or audit records: use the kubectl lane of the release that the cluster runs", urlPath)
}
