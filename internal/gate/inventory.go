package gate

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/internal/contract"
)

// maxVersions is the bound on the inventory's contracts.
const maxVersions = 384

// takeInventory notes what this decision rested on or issued. The count of
// Evidence never falls, so the record can tell if some was deleted.
func (d *decider) takeInventory() {
	inventory := &d.books.Inventory
	inventory.Evidence = max(inventory.Evidence+int32(len(d.out.Evidence)), int32(len(d.evidence)))
	for _, c := range d.terms.Applied {
		switch version := contract.Version(c); {
		case slices.Contains(inventory.Contracts, version):
		case len(inventory.Contracts) == maxVersions:
			inventory.Overflowed = true
		default:
			inventory.Contracts = append(inventory.Contracts, version)
		}
	}
}
