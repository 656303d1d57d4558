package store

import "path"

// AuditKey is the directory of all records that were sealed under a namespace's
// name. Below it, each namespace that has had the name has a directory, by its UID.
func AuditKey(namespace string) Key { return Key(path.Join(formatVersion, "audit", namespace)) }

// RecordsKey is the directory of the records of every lane that has had a name.
func RecordsKey(namespace, namespaceUID, lane string) Key {
	return AuditKey(namespace).Join(namespaceUID, "lanes", lane)
}

// CommitKey is the directory that has an empty blob LANE/RECORD for each record of a commit.
func CommitKey(namespace, namespaceUID, commit string) Key {
	return AuditKey(namespace).Join(namespaceUID, "commits", commit)
}

// TenantsKey is the directory that has an empty blob for the UID of each namespace with records.
func TenantsKey(namespace string) Key { return AuditKey(namespace).Join("tenants") }
