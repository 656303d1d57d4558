package webhooks

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"time"

	"gomodules.xyz/jsonpatch/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/contract/authors"
)

// rawContract leaves the spec as the API server wrote it, with its keys in order.
// It then differs exactly when the generation will.
type rawContract struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     json.RawMessage   `json:"spec"`
}

// recordAuthor rebuilds a contract's authors from the stored contract, whatever the request says of them.
func recordAuthor(_ context.Context, req admission.Request) admission.Response {
	old, c, err := decode[rawContract](req)
	if err != nil {
		return respond(err, nil)
	}
	created := old == nil
	old = cmp.Or(old, &rawContract{})
	list := authors.Of(old.Metadata.Annotations)
	if created || !bytes.Equal(old.Spec, c.Spec) {
		list = list.With(req.UserInfo.Username, old.Metadata.Generation+1, time.Now())
	}
	response := admission.Allowed("")
	response.Patches = []jsonpatch.Operation{setAnnotation(c.Metadata, v1alpha1.AnnotationAuthors, list.String())}
	return response
}
