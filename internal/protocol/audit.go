package protocol

import (
	"fmt"
	"path"
	"regexp"
)

const (
	// KeysPath is where anyone may get the installation's public keys, in PEM, newest first.
	KeysPath = "/v1/keys"
	// AuditPath starts the path of an AuditQuery. config/webhook matches it too.
	AuditPath = "/v1/audit/"
)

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
	// Either Commit is set, or Lane.
	Commit                 string
	Lane, Record, Artifact string
}

// auditQuery keeps everything that could leave a directory out of the store's keys.
var auditQuery = regexp.MustCompile(`^` + AuditPath + `([a-z0-9-]{1,63})/(current|all)/` +
	`(?:commits/([0-9a-f]{40}|[0-9a-f]{64})|lanes/([a-z0-9][a-z0-9.-]{0,62})` +
	`(?:/([0-9a-f-]{1,64})(?:/([0-9]{1,10}/[A-Za-z0-9][A-Za-z0-9._-]{0,99}))?)?)$`)

// Path is the query's URL path.
func (q AuditQuery) Path() string {
	if q.Commit != "" {
		return path.Join(AuditPath, q.Namespace, q.Tenant, "commits", q.Commit)
	}
	return path.Join(AuditPath, q.Namespace, q.Tenant, "lanes", q.Lane, q.Record, q.Artifact)
}

// ParseAuditQuery is the inverse of Path.
func ParseAuditQuery(urlPath string) (AuditQuery, error) {
	m := auditQuery.FindStringSubmatch(urlPath)
	if m == nil {
		return AuditQuery{}, fmt.Errorf("%.200q does not name audit records: give a lane's name or a full commit ID", urlPath)
	}
	return AuditQuery{Namespace: m[1], Tenant: m[2], Commit: m[3], Lane: m[4], Record: m[5], Artifact: m[6]}, nil
}
