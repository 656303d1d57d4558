package audit

import "regexp"

// CommitID matches a full commit ID, in lower case.
var CommitID = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

// Reference locates a record among those of a namespace's name.
type Reference struct {
	NamespaceUID string `json:"namespaceUID"`
	Lane         string `json:"lane"`
	ID           string `json:"id"`
}
