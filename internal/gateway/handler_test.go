package gateway

import (
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	gatewayclient "github.com/lanekeeper/lanekeeper/internal/gateway/client"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

const shop = "https://git.example.com/acme/shop.git"

func TestGateway(t *testing.T) {
	c := startCluster(t, Limits{SnapshotBytes: 20, ArtifactBytes: 10, RunBytes: 15, RunArtifacts: 4})
	t.Run("artifacts", c.testArtifacts)
	t.Run("tokens", c.testTokens)
	t.Run("snapshots", c.testSnapshots)
	t.Run("headers", c.testHeaders)
}

func wantStatus(t *testing.T, what string, want int, err error) {
	t.Helper()
	if got, ok := errors.AsType[*gatewayclient.StatusError](err); !ok || got.Code != want {
		t.Errorf("%s: got %v, want HTTP %d", what, err, want)
	}
}

func put(t *testing.T, c *gatewayclient.Client, name, content string) error {
	_, err := c.Put(t.Context(), name, strings.NewReader(content))
	return err
}

func (c *cluster) testArtifacts(t *testing.T) {
	lane := c.lane(t, "demo", "fix", shop)
	agent, _ := c.run(t, lane, v1alpha1.StepAgent)
	log, err := agent.Put(t.Context(), "1/log", strings.NewReader("0123456789"))
	expect.NoError(t, err)
	expect.NoError(t, put(t, agent, "1/log", "0123456789"))
	expect.NoError(t, put(t, agent, "1/empty", ""))
	wantStatus(t, "other bytes", 409, put(t, agent, "1/log", "other"))
	wantStatus(t, "another run's name", 403, put(t, agent, "2/log", "x"))
	wantStatus(t, "a malformed name", 400, put(t, agent, "1/a b", "x"))
	wantStatus(t, "past the run's limit", 413, put(t, agent, "1/diff", "123456"))

	verify, _ := c.run(t, lane, v1alpha1.StepVerify)
	wantStatus(t, "past an artifact's limit", 413, put(t, verify, "2/log", "0123456789a"))
	wantStatus(t, "a run that has ended", 403, put(t, agent, "1/late", "x"))
	expect.NoError(t, verify.Get(t.Context(), log, io.Discard))

	reader := c.ticketed(t, lane)
	expect.NoError(t, reader.Get(t.Context(), log, io.Discard))
	wantStatus(t, "a reader writes", 404, put(t, reader, "2/log", "x"))
	wantStatus(t, "a refused upload is read", 404, reader.Get(t.Context(), protocol.Artifact{Name: "2/log"}, io.Discard))

	c.lane(t, "demo", "neighbour", shop)
	for _, authorize := range []func(*http.Request) error{nil, verify.Authorize} {
		exists := c.client("demo", "neighbour", authorize).Get(t.Context(), log, io.Discard)
		absent := c.client("demo", "absent", authorize).Get(t.Context(), log, io.Discard)
		if exists == nil || absent == nil || exists.Error() != absent.Error() {
			t.Errorf("a stranger can tell whether a lane exists: %v; %v", exists, absent)
		}
	}

	expect.NoError(t, c.admin.Delete(t.Context(), lane))
	later := c.ticketed(t, c.lane(t, "demo", "fix", shop))
	wantStatus(t, "an earlier lane of the same name", 404, reader.Get(t.Context(), log, io.Discard))
	wantStatus(t, "a later lane of the same name", 404, later.Get(t.Context(), log, io.Discard))
}

func (c *cluster) testTokens(t *testing.T) {
	own, p := c.run(t, c.lane(t, "demo", "tokens", shop), v1alpha1.StepAgent)
	try := func(authorize func(*http.Request) error) error {
		return put(t, c.client("demo", "tokens", authorize), "1/log", "x")
	}
	expect.NoError(t, try(own.Authorize))
	wantStatus(t, "no token", 401, try(nil))
	wantStatus(t, "the API server's audience", 401, try(c.token(t, "demo", p)))
	wantStatus(t, "bound to no pod", 401, try(c.token(t, "demo", nil, protocol.Audience)))
	wantStatus(t, "another pod", 403, try(c.token(t, "demo", c.pod(t, "demo", "bystander"), protocol.Audience)))
	wantStatus(t, "a namesake elsewhere", 403, try(c.token(t, "other", c.pod(t, "other", p.Name), protocol.Audience)))
	expect.NoError(t, c.admin.Delete(t.Context(), p))
	wantStatus(t, "a later pod of the same name", 403, try(c.token(t, "demo", c.pod(t, "demo", p.Name), protocol.Audience)))
}

func (c *cluster) testSnapshots(t *testing.T) {
	prepare := func(namespace, name, repository string) *gatewayclient.Client {
		client, _ := c.run(t, c.lane(t, namespace, name, repository), v1alpha1.StepPrepare)
		return client
	}
	first := prepare("demo", "first", shop)
	wantStatus(t, "past the limit", 413, first.PutSnapshot(t.Context(), base, strings.NewReader(strings.Repeat("x", 21))))
	expect.NoError(t, first.PutSnapshot(t.Context(), base, strings.NewReader("larger than a run")))
	expect.NoError(t, first.PutSnapshot(t.Context(), otherCommit, strings.NewReader("other")))

	second := prepare("demo", "second", "git@git.example.com:Acme/shop")
	for client, want := range map[*gatewayclient.Client]bool{
		second: true,
		prepare("demo", "blog", "https://git.example.com/acme/blog"): false,
		prepare("other", "foreign", shop):                            false,
	} {
		if got, err := client.HasSnapshot(t.Context(), base); got != want || err != nil {
			t.Errorf("%v: got %v, %v", client.Lane, got, err)
		}
	}
	expect.NoError(t, second.PutSnapshot(t.Context(), base, strings.NewReader("packed otherwise")))

	agent, _ := c.run(t, c.lane(t, "demo", "third", shop), v1alpha1.StepAgent)
	var got strings.Builder
	if err := agent.GetSnapshot(t.Context(), base, &got); err != nil || got.String() != "larger than a run" {
		t.Errorf("got %q, %v", got.String(), err)
	}
	wantStatus(t, "not the base", 403, agent.GetSnapshot(t.Context(), otherCommit, io.Discard))
	wantStatus(t, "a reader", 400, c.ticketed(t, c.lane(t, "demo", "read", shop)).GetSnapshot(t.Context(), base, io.Discard))
	wantStatus(t, "no repository yet", 409, prepare("demo", "early", "").PutSnapshot(t.Context(), base, strings.NewReader("x")))
}

func (c *cluster) testHeaders(t *testing.T) {
	agent, _ := c.run(t, c.lane(t, "demo", "headers", shop), v1alpha1.StepAgent)
	const page = "<html>"
	sum := digest.Of([]byte(page))
	for _, tc := range []struct {
		what, method, digest string
		body                 io.Reader
		status               int
		contentType          string
	}{
		{"no digest", "PUT", "", strings.NewReader(page), 400, "text/plain; charset=utf-8"},
		{"a wrong digest", "PUT", digest.Of(nil), strings.NewReader(page), 400, "text/plain; charset=utf-8"},
		{"no length", "PUT", sum, io.MultiReader(strings.NewReader(page)), 411, "text/plain; charset=utf-8"},
		{"nothing was stored", "GET", "", nil, 404, "text/plain; charset=utf-8"},
		{"an upload", "PUT", sum, strings.NewReader(page), 204, ""},
		{"a deletion", "DELETE", "", nil, 405, "text/plain; charset=utf-8"},
		{"a download", "GET", "", nil, 200, "application/octet-stream"},
	} {
		req, err := http.NewRequestWithContext(t.Context(), tc.method, c.gateway.URL+agent.Lane.ArtifactPath("1/page.html"), tc.body)
		expect.NoError(t, err)
		req.Header.Set(protocol.HeaderDigest, tc.digest)
		expect.NoError(t, agent.Authorize(req))
		resp, err := agent.HTTP.Do(req)
		expect.NoError(t, err)
		resp.Body.Close()
		if resp.StatusCode != tc.status {
			t.Errorf("%s: got %s, want %d", tc.what, resp.Status, tc.status)
		}
		got := []string{resp.Header.Get("Content-Type"), resp.Header.Get("X-Content-Type-Options")}
		if diff := cmp.Diff([]string{tc.contentType, "nosniff"}, got); tc.contentType != "" && diff != "" {
			t.Errorf("%s: %s", tc.what, diff)
		}
	}
}
