package contract

import "github.com/lanekeeper/lanekeeper/api/v1alpha1"

// Version names the text that a contract has now.
func Version(c *v1alpha1.BackpressureContract) v1alpha1.ContractVersion {
	return v1alpha1.ContractVersion{Name: Name(c), UID: c.UID, Generation: c.Generation}
}
