package contract

import (
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// Checkout says what agents and checks get beside the base's files. The default has no definition.
func (t Terms) Checkout() protocol.CheckoutTask {
	spec := t.Contract.Spec.Checkout
	task := protocol.CheckoutTask{Depth: int(spec.Depth)}
	if spec.Depth > 0 || len(spec.Submodules) > 0 {
		task.Definition = digest.JSON(spec)
	}
	return task
}
