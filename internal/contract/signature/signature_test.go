package signature

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

type contract = v1alpha1.BackpressureContract

var (
	noon            = time.Date(2026, 1, 31, 12, 0, 0, 0, time.UTC)
	owner, stranger = newSigner("o"), newSigner("s")
	ownerLine       = line(owner.PublicKey())
)

func newSigner(letter string) ssh.Signer {
	return expect.Must(ssh.NewSignerFromKey(ed25519.NewKeyFromSeed([]byte(strings.Repeat(letter, ed25519.SeedSize)))))
}

func line(key ssh.PublicKey) string { return string(ssh.MarshalAuthorizedKey(key)) }

func pinned(entry string) Pins {
	return Parse(&corev1.ConfigMap{Data: map[string]string{"demo": entry}}, "demo")
}

func shop() *contract {
	return &contract{ObjectMeta: metav1.ObjectMeta{Namespace: "demo", Name: "shop"}, Spec: v1alpha1.ContractSpec{
		Repositories: []v1alpha1.Repository{{URL: "https://git.example.com/b"}, {URL: "https://git.example.com/a"}},
		Policy: v1alpha1.Policy{
			Forbid:  []v1alpha1.ForbidRule{{Name: "old", Paths: []v1alpha1.Glob{"légacy/**"}, Reason: "\"Frozen\"\n"}, {Dependencies: []v1alpha1.Package{"moment"}}},
			Require: []v1alpha1.RequireRule{{Reviewer: "security", OnPaths: []v1alpha1.Glob{"auth/**"}}, {TestCoverageDelta: ">= 0"}},
		},
	}}
}

func signed(c *contract, by ssh.Signer, at time.Time) *contract {
	c.Spec.PolicySignature = expect.Must(Sign(c, by, at))
	return c
}

// If this changes, every stored signature is void.
func TestStatementIsStable(t *testing.T) {
	const want = `{"version":"v1","signedAt":"2026-01-31T12:00:00Z","namespace":"demo","name":"shop",` +
		`"repositories":["https://git.example.com/a","https://git.example.com/b"],"policy":{` +
		`"forbid":[{"name":"old","paths":["légacy/**"],"reason":"\"Frozen\"\n"},{"dependencies":["moment"]}],` +
		`"require":[{"reviewer":"security","onPaths":["auth/**"]},{"testCoverageDelta":">= 0"}]}}` + "\n"
	if diff := cmp.Diff(want, string(expect.Must(Statement(shop(), noon.In(time.FixedZone("", 3600)))))); diff != "" {
		t.Errorf("statement (-want +got):\n%s", diff)
	}
}

func TestVerify(t *testing.T) {
	pins := Parse(&corev1.ConfigMap{Data: map[string]string{"demo": ownerLine, "other": ownerLine}}, "demo", "other")
	rewrite := func(old, with string) func(*contract) {
		return func(c *contract) { c.Spec.PolicySignature = strings.Replace(c.Spec.PolicySignature, old, with, 1) }
	}
	const altered = "does not match"
	for name, tc := range map[string]struct {
		edit    func(*contract)
		refusal string
	}{
		"as signed":              {func(*contract) {}, ""},
		"another image":          {func(c *contract) { c.Spec.Image = "node:26" }, ""},
		"repositories reordered": {func(c *contract) { r := c.Spec.Repositories; r[0], r[1] = r[1], r[0] }, ""},
		"nothing pinned":         {func(c *contract) { c.Namespace, c.Spec.PolicySignature = "free", "" }, ""},
		"unsigned":               {func(c *contract) { c.Spec.PolicySignature = "" }, "not signed"},
		"empty and unsigned":     {func(c *contract) { c.Spec = v1alpha1.ContractSpec{} }, "not signed"},
		"a narrower rule":        {func(c *contract) { c.Spec.Policy.Require[0].OnPaths[0] = "x" }, altered},
		"policy removed":         {func(c *contract) { c.Spec.Policy = v1alpha1.Policy{} }, altered},
		"another name":           {func(c *contract) { c.Name = "blog" }, altered},
		"another namespace":      {func(c *contract) { c.Namespace = "other" }, altered},
		"another repository":     {func(c *contract) { c.Spec.Repositories[0].URL += "c" }, altered},
		"a later time":           {rewrite("2026-", "2027-"), altered},
		"the time respelled":     {rewrite("12:00:00Z", "12:00:00.9Z"), "damaged"},
		"a later version":        {rewrite("v1;", "v2;"), "form v1;"},
		"cut short":              {func(c *contract) { c.Spec.PolicySignature = c.Spec.PolicySignature[:64] }, "damaged"},
		"a stranger's":           {func(c *contract) { signed(c, stranger, noon) }, "is not pinned"},
	} {
		c := signed(shop(), owner, noon)
		tc.edit(c)
		_, err := pins.Verify(c)
		t.Run(name, func(t *testing.T) { expect.Outcome(t, err, tc.refusal) })
	}
}

func TestEveryByteOfASignatureCounts(t *testing.T) {
	c, pins := signed(shop(), owner, noon), pinned(ownerLine)
	blob := expect.Must(SignatureOf(c)).Blob
	for i := range blob {
		blob[i] ^= 1
		c.Spec.PolicySignature = "v1;" + stamp(noon) + ";" + base64.StdEncoding.EncodeToString(blob)
		if _, err := pins.Verify(c); err == nil {
			t.Errorf("byte %d can change", i)
		}
		blob[i] ^= 1
	}
}

func TestWeakRSAIsRefused(t *testing.T) {
	short := expect.Must(ssh.NewSignerFromKey(expect.Must(rsa.GenerateKey(rand.Reader, 1024))))
	_, err := Sign(shop(), short, noon)
	expect.Outcome(t, err, "1024 bits")
	expect.Outcome(t, pinned(line(short.PublicKey()))["demo"].Fault, "1024 bits")

	key := expect.Must(ssh.NewSignerFromKey(expect.Must(rsa.GenerateKey(rand.Reader, minRSABits))))
	for want, signer := range map[string]ssh.Signer{"": key, "does not match": struct{ ssh.Signer }{key}} { // the second can only use SHA-1
		_, err = pinned(line(key.PublicKey())).Verify(signed(shop(), signer, noon))
		expect.Outcome(t, err, want)
	}
}

func TestAdmit(t *testing.T) {
	by := func(signer ssh.Signer, after time.Duration) *contract { return signed(shop(), signer, noon.Add(after)) }
	for name, tc := range map[string]struct {
		old, updated *contract
		refusal      string
	}{
		"created":                  {nil, by(owner, 0), ""},
		"created unsigned":         {nil, shop(), "not signed"},
		"the same signature":       {by(owner, 0), by(owner, 0), ""},
		"a newer one":              {by(owner, -time.Hour), by(owner, 0), ""},
		"an older one":             {by(owner, 0), by(owner, -time.Second), "older than the stored"},
		"older than a stranger's":  {by(stranger, time.Hour), by(owner, 0), ""},
		"from a clock a bit ahead": {nil, by(owner, time.Minute), ""},
		"from the future":          {nil, by(owner, time.Hour), "in the future"},
		"at not-before":            {nil, by(owner, -2*time.Hour), ""},
		"earlier than not-before":  {nil, by(owner, -2*time.Hour-time.Second), "are void"},
	} {
		t.Run(name, func(t *testing.T) {
			expect.Outcome(t, pinned(ownerLine+"not-before 2026-01-31T11:00:00+01:00").Admit(tc.old, tc.updated, noon), tc.refusal)
		})
	}
}

func TestGovern(t *testing.T) {
	baseline := func() *contract { c := shop(); c.Name = "baseline"; return c }
	good := signed(shop(), owner, noon)
	for name, tc := range map[string]struct {
		entry   string
		all     []contract
		refusal string
	}{
		"an unsigned one that does not apply": {ownerLine, []contract{*good, *baseline()}, ""},
		"an unsigned one that applies":        {ownerLine, []contract{*shop()}, "demo/shop: the policy is not signed"},
		"a required one":                      {ownerLine + "require baseline", []contract{*good, *signed(baseline(), owner, noon)}, ""},
		"a required one is missing":           {ownerLine + "require baseline", []contract{*good}, "demo/baseline is missing"},
		"a required one is unsigned":          {ownerLine + "require baseline", []contract{*good, *baseline()}, "demo/baseline: the policy is not signed"},
		"unreadable pins":                     {ownerLine + "requires baseline", []contract{*good}, "entry demo, line 2"},
	} {
		t.Run(name, func(t *testing.T) {
			expect.Outcome(t, pinned(tc.entry).Govern([]*contract{&tc.all[0]}, tc.all), tc.refusal)
		})
	}
}

func TestParse(t *testing.T) {
	der := expect.Must(x509.MarshalPKIXPublicKey(owner.PublicKey().(ssh.CryptoPublicKey).CryptoPublicKey()))
	block := string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der}))
	c := signed(shop(), owner, noon)
	for entry, refusal := range map[string]string{
		"version 1\n# Owners\n\n" + line(stranger.PublicKey()) + "  " + ownerLine + "Require shop # ours": "",
		"\uFEFF" + strings.ReplaceAll(block+"require shop\n", "\n", " \r\n  "):                            "",
		"":                                  "there is no key",
		"# " + ownerLine:                    "there is no key",
		ownerLine + ownerLine[:30]:          "line 2: not a public key",
		"cert-authority " + ownerLine:       "options",
		ownerLine + block[:60]:              "line 2: the PEM block is damaged",
		block + "require a b":               "line 4: require takes",
		ownerLine + "not-before 2026-01-31": "not-before takes",
		ownerLine + "version 2":             "only version 1",
		strings.ReplaceAll(block, "PUBLIC", "PRIVATE"): "is a PRIVATE KEY",
	} {
		_, err := pinned(entry).Verify(c)
		t.Run(entry, func(t *testing.T) { expect.Outcome(t, err, refusal) })
	}
}

func TestEntriesAddUp(t *testing.T) {
	wide := expect.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(ownerLine)))
	pins := Parse(&corev1.ConfigMap{
		Data:       map[string]string{"Demo.second.pub": line(stranger.PublicKey()), "demo-2": "broken"},
		BinaryData: map[string][]byte{"demo": wide},
	}, "demo")
	if pin := pins["demo"]; len(pins) != 1 || len(pin.Keys) != 2 || pin.Fault != nil {
		t.Errorf("got %v, want two keys for demo", pins)
	}
}

type down struct{ client.Reader }

func (down) Get(context.Context, client.ObjectKey, client.Object, ...client.GetOption) error {
	return errors.New("etcd is down")
}

func TestReadFailsClosed(t *testing.T) {
	_, err := Read(t.Context(), down{}, "demo", "lanekeeper-system")
	expect.Outcome(t, err, "etcd is down")
}
