package webhooks

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/policy/scan"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// maxScanned bounds the time that a summary takes. It is far more than is kept, so
// that a secret is still whole where the summary is cut.
const maxScanned = 64 << 10

// redactor applies the rules of a lane's contract. If the lane has none, nothing says what
// to redact: the text is then withheld, so that the result can still be given.
func (a admitter) redactor(ctx context.Context, lane *v1alpha1.AgentLane) (func(string) string, error) {
	contracts, _, err := a.inForce(ctx, a.reader, lane.Namespace)
	if err != nil {
		return nil, fmt.Errorf("the contract that says what to redact could not be read, so try again: %w", err)
	}
	terms, err := contract.Resolve(lane, contracts)
	return func(s string) string {
		if err != nil {
			return scan.Withheld(err)
		}
		return scan.RedactOnce(terms.Scan(), s)
	}, nil
}

// redacted returns a claim without what the scan finds in it. Only the mutating webhook
// calls it: a second pass could change the text again, as when a pattern matches the mark.
func redacted(claim *v1alpha1.Evidence, redact func(string) string) *v1alpha1.Evidence {
	clean := claim.DeepCopy()
	if claim.Spec.Summary != "" {
		clean.Spec.Summary = redact(text.Head(claim.Spec.Summary, maxScanned))
	}
	// A fingerprint is only compared, so its digest serves as well, and a mark would make all failures alike.
	if sent := text.Head(claim.Spec.Fingerprint, maxScanned); sent != "" && redact(sent) != sent {
		clean.Spec.Fingerprint = digest.Hex(32, sent)
	}
	if clean.Spec.Summary != claim.Spec.Summary || clean.Spec.Fingerprint != claim.Spec.Fingerprint {
		delete(clean.Annotations, corev1.LastAppliedConfigAnnotation) // kubectl apply keeps a copy of all that was sent
	}
	return clean
}
