package certs

import (
	"bytes"
	"context"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// caKeyReader answers with a Secret that has this key of a CA.
type caKeyReader struct {
	client.Reader
	key   string
	reads int
}

func (r *caKeyReader) Get(_ context.Context, _ client.ObjectKey, into client.Object, _ ...client.GetOption) error {
	r.reads++
	into.(*corev1.Secret).Data = map[string][]byte{keyCAKey: []byte(r.key)}
	return nil
}

func TestTheSharedSecretFollowsTheCA(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shared Shared
		reader := &caKeyReader{}
		if secret, err := shared.Get(t.Context(), reader, "system"); err == nil {
			t.Fatalf("an empty Secret gave %x, which anyone could derive", secret)
		}
		get := func(key string) []byte {
			reader.key = key
			secret, err := shared.Get(t.Context(), reader, "system")
			if err != nil {
				t.Fatal(err)
			}
			return secret
		}
		first := get("first")
		if !bytes.Equal(get("second"), first) || reader.reads != 2 {
			t.Errorf("it was not remembered: %d reads", reader.reads)
		}
		time.Sleep(reloadInterval)
		if bytes.Equal(get("second"), first) {
			t.Error("it outlived its CA")
		}
	})
}
