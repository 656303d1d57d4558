package store

import "path"

// DossierKey is the directory of the copies that a lane's record is made from.
func DossierKey(namespace, laneUID string) Key {
	return Key(path.Join(formatVersion, "dossiers", namespace, laneUID))
}
