package forge

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/forgeserver"
)

// TestRealGitea holds the stand-in to account. It runs if $GITEA is the path of that program.
func TestRealGitea(t *testing.T) {
	if os.Getenv("GITEA") == "" {
		t.Skip("set GITEA to the path of a gitea program")
	}
	server := startGitea(t)
	for name, test := range conformance {
		t.Run(name, func(t *testing.T) { test(t, server.repository(t)) })
	}
	t.Run("branch protection merges only the commit that passed", func(t *testing.T) {
		g := server.repository(t)
		g.do("POST", g.repo+"/branch_protections", object{"rule_name": "trunk", "enable_status_check": true, "status_check_contexts": []string{StatusContext}}, nil)
		verified, client := g.branch(fix.Head), connect(t, g.config())
		ensure(t, g, fix)
		merge := func() (answer string) {
			expect.Within(t, 2*time.Minute, "an answer to the merge", func() bool {
				_, answer = g.try("POST", g.repo+"/pulls/1/merge", object{"Do": "merge"})
				return !strings.Contains(answer, "try again later")
			})
			return answer
		}
		blocked := func(when string) {
			if answer := merge(); !strings.Contains(answer, "required status checks") {
				t.Fatalf("%s, the merge was answered with %q", when, answer)
			}
		}
		blocked("with no status")
		expect.NoError(t, client.SetStatus(t.Context(), verified, Status{State: Failure}))
		blocked("after a failure")
		expect.NoError(t, pass(t.Context(), client, verified))
		later := g.commit(object{"branch": fix.Head})
		blocked("after another commit")
		expect.NoError(t, pass(t.Context(), client, later))
		expect.Equal(t, "the answer to the merge", merge(), "")
		expect.Equal(t, "closed", g.pulls()[0].Closed, true)
	})
	t.Run("git takes the credentials", func(t *testing.T) {
		g := server.repository(t)
		user, password, err := connect(t, g.config()).GitCredentials(t.Context())
		expect.NoError(t, err)
		address, err := url.Parse(g.config().RepositoryURL)
		expect.NoError(t, err)
		address.User = url.UserPassword(user, password)
		expect.NoError(t, exec.CommandContext(t.Context(), "git", "-c", "credential.helper=", "ls-remote", "--exit-code", address.String(), "trunk").Run())
	})
}

type object map[string]any

// realGitea is a stage on a Gitea of the test's own.
type realGitea struct {
	t                *testing.T
	url, write, read string
	name, repo       string
	// sudo is the account that the administrator's requests act as.
	sudo  string
	token func(login, scopes string) string
}

func startGitea(t *testing.T) realGitea {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	expect.NoError(t, err)
	dir, address := t.TempDir(), listener.Addr().(*net.TCPAddr)
	expect.NoError(t, os.WriteFile(filepath.Join(dir, "app.ini"), fmt.Appendf(nil, `I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %d
ROOT_URL = http://%s/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[api]
MAX_RESPONSE_ITEMS = 2
[cron.update_checker]
ENABLED = false
`, address.Port, address), 0o600))
	command := func(args string) *exec.Cmd {
		return exec.CommandContext(t.Context(), os.Getenv("GITEA"), append([]string{"--work-path", dir, "--config", filepath.Join(dir, "app.ini")}, strings.Fields(args)...)...)
	}
	run := func(args string) string {
		out, err := command(args).CombinedOutput()
		if err != nil {
			t.Fatalf("gitea %s: %v\n%s", args, err, out)
		}
		return strings.TrimSpace(string(out))
	}
	run("migrate")
	run("admin user create --admin --username boss --email boss@example.com --random-password --must-change-password=false")
	token := func(login, scopes string) string {
		out := run("admin user generate-access-token --raw --username " + login + " --token-name " + rand.Text() + " --scopes " + scopes)
		token := regexp.MustCompile(`(?m)^[0-9a-f]{40}$`).FindString(out) // Gitea's log may come before or after it
		if token == "" {
			t.Errorf("no token in %q", out)
		}
		return token
	}
	g := realGitea{t: t, url: "http://" + address.String(), write: token("boss", "all"), read: token("boss", "read:repository"), token: token}

	expect.NoError(t, listener.Close())
	web := command("web")
	expect.NoError(t, web.Start())
	t.Cleanup(func() { _ = web.Wait() }) // the test's context has killed it
	expect.Within(t, 2*time.Minute, "Gitea to start", func() bool { status, _ := g.try("GET", "/version", nil); return status == http.StatusOK })
	g.do("POST", "/orgs", object{"username": "acme"}, nil)
	g.do("POST", "/orgs", object{"username": "forks"}, nil)
	return g
}

func (g realGitea) try(method, path string, body object) (status int, answer string) {
	encoded, err := json.Marshal(body)
	expect.NoError(g.t, err)
	request, err := http.NewRequestWithContext(g.t.Context(), method, g.url+"/api/v1"+path, bytes.NewReader(encoded))
	expect.NoError(g.t, err)
	request.Header = http.Header{"Authorization": {"token " + g.write}, "Content-Type": {"application/json"}, "Sudo": {g.sudo}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	read, err := io.ReadAll(response.Body)
	expect.NoError(g.t, err)
	return response.StatusCode, string(read)
}

func (g realGitea) do(method, path string, body object, into any) {
	g.t.Helper()
	status, answer := g.try(method, path, body)
	if status/100 != 2 {
		g.t.Fatalf("%s %s: %d %s", method, path, status, answer)
	}
	if into != nil {
		expect.NoError(g.t, json.Unmarshal([]byte(answer), into))
	}
}

func (g realGitea) repository(t *testing.T) realGitea {
	g.t, g.name = t, rand.Text()
	g.repo = "/repos/acme/" + g.name
	g.do("POST", "/orgs/acme/repos", object{"name": g.name, "private": true, "auto_init": true, "default_branch": "trunk"}, nil)
	return g
}

func (g realGitea) config() Config {
	return Config{Kind: Gitea, RepositoryURL: g.url + "/acme/" + g.name + ".git", Credentials: Credentials{Token: g.write}}
}

func (g realGitea) readToken() string { return g.read }

func (g realGitea) branch(name string) string { return g.commit(object{"new_branch": name}) }

func (g realGitea) commit(where object) string {
	var made struct{ Commit struct{ SHA string } }
	where["content"] = "eAo="
	g.do("POST", g.repo+"/contents/"+rand.Text(), where, &made)
	return made.Commit.SHA
}

func (g realGitea) openPull(p forgeserver.Pull) {
	if p.Fork {
		g.do("POST", g.repo+"/forks", object{"organization": "forks"}, nil)
		p.Head = "forks:" + p.Head
	}
	g.do("POST", g.repo+"/pulls", object{"head": p.Head, "base": p.Base, "title": p.Title}, nil)
}

func (g realGitea) closePull(number int) {
	g.do("PATCH", fmt.Sprint(g.repo, "/pulls/", number), object{"state": "closed"}, nil)
}

func (g realGitea) pulls() (all []forgeserver.Pull) {
	for number := 1; ; number++ {
		status, answer := g.try("GET", fmt.Sprint(g.repo, "/pulls/", number), nil)
		if status == http.StatusNotFound {
			return all
		}
		var p struct {
			Title, Body, State string
			Head, Base         struct {
				Label string
				Repo  int `json:"repo_id"`
			}
		}
		expect.Equal(g.t, "the status", status, http.StatusOK)
		expect.NoError(g.t, json.Unmarshal([]byte(answer), &p))
		all = append(all, forgeserver.Pull{Head: p.Head.Label, Base: p.Base.Label, Title: p.Title, Body: p.Body, Fork: p.Head.Repo != p.Base.Repo, Closed: p.State == "closed"})
	}
}

func (g realGitea) gate(commit string) forgeserver.Status {
	var combined struct {
		Statuses []struct {
			Context, Status, Description string
			TargetURL                    string `json:"target_url"`
		}
	}
	if g.do("GET", g.repo+"/commits/"+commit+"/status", nil, &combined); len(combined.Statuses) == 0 {
		return forgeserver.Status{}
	}
	s := combined.Statuses[0]
	return forgeserver.Status{Commit: commit, Context: s.Context, State: s.Status, Description: s.Description, TargetURL: s.TargetURL}
}

func (g realGitea) fileIssue(issue Issue) string {
	var filed struct {
		URL string `json:"html_url"`
	}
	g.do("POST", g.repo+"/issues", object{"title": issue.Title, "body": issue.Body}, &filed)
	return filed.URL
}
