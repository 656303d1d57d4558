package certs

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	host = "lanekeeper-gateway.lanekeeper-system.svc"
	day  = 24 * time.Hour
)

var epoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// secrets answers each Get with its next material, and then stays with the last.
type secrets struct {
	client.Reader
	queue []material
}

func (s *secrets) Get(_ context.Context, _ client.ObjectKey, object client.Object, _ ...client.GetOption) error {
	object.(*corev1.Secret).Data = s.queue[0].data()
	if len(s.queue) > 1 {
		s.queue = s.queue[1:]
	}
	return nil
}

func sourceOf(queue ...material) *Source {
	return NewSource(&secrets{queue: queue}, client.ObjectKey{})
}

func renewed(t *testing.T, m material, now time.Time) material {
	t.Helper()
	m, err := renew(m, host, now)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// handshake connects a client that trusts bundle to a server that uses source.
func handshake(t *testing.T, source *Source, bundle []byte, now time.Time) error {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	served := make(chan error, 1)
	go func() {
		conn, err := listener.Accept()
		if err == nil {
			defer conn.Close()
			err = tls.Server(conn, &tls.Config{GetCertificate: source.GetCertificate}).HandshakeContext(t.Context())
		}
		served <- err
	}()
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(bundle)
	dialer := tls.Dialer{Config: &tls.Config{ServerName: host, RootCAs: roots, Time: func() time.Time { return now }}}
	conn, err := dialer.DialContext(t.Context(), "tcp", listener.Addr().String())
	if err == nil {
		defer conn.Close()
	}
	return errors.Join(err, <-served)
}

func connect(t *testing.T, m material, bundle []byte, now time.Time) error {
	t.Helper()
	source := sourceOf(m)
	if err := source.reload(t.Context()); err != nil {
		return err
	}
	return handshake(t, source, bundle, now)
}

func TestRenew(t *testing.T) {
	sound, foreign := renewed(t, material{}, epoch), renewed(t, material{}, epoch)
	otherHost, err := renew(sound, "other", epoch)
	if err != nil {
		t.Fatal(err)
	}
	garbage := []byte("-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n")
	for name, tc := range map[string]struct {
		from           material
		after          time.Duration
		newCA, newLeaf bool
	}{
		"fresh":                       {from: sound},
		"a clock slightly behind":     {from: sound, after: -time.Minute},
		"before two thirds":           {from: sound, after: 59 * day},
		"after two thirds":            {from: sound, after: 61 * day, newLeaf: true},
		"expired":                     {from: sound, after: 100 * day, newLeaf: true},
		"all expired":                 {from: sound, after: caLifetime + day, newCA: true, newLeaf: true},
		"issued by a clock far ahead": {from: sound, after: -day, newCA: true, newLeaf: true},
		"empty":                       {newCA: true, newLeaf: true},
		"garbage":                     {from: material{garbage, garbage, garbage, garbage}, newCA: true, newLeaf: true},
		"garbage in the bundle":       {from: material{append(bytes.Clone(garbage), sound.bundle...), sound.caKey, sound.leaf, sound.leafKey}},
		"the wrong CA key":            {from: material{sound.bundle, foreign.caKey, sound.leaf, sound.leafKey}, newCA: true},
		"the wrong leaf key":          {from: material{sound.bundle, sound.caKey, sound.leaf, foreign.leafKey}, newLeaf: true},
		"another CA's leaf":           {from: material{sound.bundle, sound.caKey, foreign.leaf, foreign.leafKey}, newLeaf: true},
		"another host's leaf":         {from: otherHost, newLeaf: true},
	} {
		t.Run(name, func(t *testing.T) {
			now := epoch.Add(tc.after)
			got := renewed(t, tc.from, now)
			newCA, newLeaf := !bytes.Equal(got.caKey, tc.from.caKey), !bytes.Equal(got.leaf, tc.from.leaf)
			if newCA != tc.newCA || newLeaf != tc.newLeaf {
				t.Errorf("new CA %t, new leaf %t; want %t, %t", newCA, newLeaf, tc.newCA, tc.newLeaf)
			}
			if err := connect(t, got, got.bundle, now); err != nil {
				t.Error(err)
			}
			if diff := cmp.Diff(got.data(), renewed(t, got, now).data()); diff != "" {
				t.Errorf("renewing again changed it:\n%s", diff)
			}
		})
	}
	if connect(t, sound, foreign.bundle, epoch) == nil || connect(t, sound, sound.bundle, epoch.Add(91*day)) == nil {
		t.Error("a handshake passed with the wrong CA, or with an expired certificate")
	}
}

// The worst case: the CA and the leaf fall due together.
func TestCARotationBreaksNoClient(t *testing.T) {
	rotation := epoch.Add(caLifetime * 2 / 3)
	before := renewed(t, renewed(t, material{}, epoch), rotation.Add(-60*day))
	during := renewed(t, renewed(t, before, rotation), rotation.Add(day))
	after := renewed(t, during, rotation.Add(3*day))

	for name, err := range map[string]error{
		"a pod that started before":      connect(t, during, before.bundle, rotation.Add(day)),
		"a server that has not reloaded": connect(t, before, after.bundle, rotation.Add(3*day)),
		"a pod that started since":       connect(t, after, during.bundle, rotation.Add(3*day)),
	} {
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if connect(t, after, before.bundle, rotation.Add(3*day)) == nil {
		t.Error("the old CA still signs")
	}
	var counts []int
	for _, m := range []material{before, after, renewed(t, after, epoch.Add(caLifetime+day))} {
		counts = append(counts, bytes.Count(m.bundle, []byte("BEGIN")))
	}
	if diff := cmp.Diff([]int{1, 2, 1}, counts); diff != "" {
		t.Errorf("CAs in the bundle (-want +got):\n%s", diff)
	}
}

func TestSourceFollowsTheSecret(t *testing.T) {
	first, second := renewed(t, material{}, epoch), renewed(t, material{}, epoch)
	source := sourceOf(material{}, first, material{}, second)
	if handshake(t, source, first.bundle, epoch) == nil || source.CA() != nil {
		t.Error("the source serves before Load")
	}
	for i, step := range []struct {
		read  func(context.Context) error
		fails bool
		want  material
	}{{source.Load, false, first}, {source.reload, true, first}, {source.reload, false, second}} {
		if err := step.read(t.Context()); (err != nil) != step.fails {
			t.Fatalf("step %d: got the error %v", i, err)
		}
		if err := handshake(t, source, step.want.bundle, epoch); err != nil || !bytes.Equal(source.CA(), step.want.bundle) {
			t.Errorf("step %d: the wrong certificate or CA is in use: %v", i, err)
		}
	}
}

func TestLoadSaysWhyItGaveUp(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := sourceOf(material{}).Load(ctx); err == nil || !strings.Contains(err.Error(), "check that the manager") {
		t.Errorf("got the error %v", err)
	}
}
