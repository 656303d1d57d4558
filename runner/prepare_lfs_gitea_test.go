package runner

import (
	"bytes"
	"encoding/json"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/internal/git"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/shell"
)

// giteaWithLFS takes the program, and its ports for HTTP and SSH. It prints a token of the user acme.
const giteaWithLFS = `mkdir -p custom/conf; cat >custom/conf/app.ini <<END
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = $2
ROOT_URL = http://127.0.0.1:$2/
LFS_START_SERVER = true
START_SSH_SERVER = true
BUILTIN_SSH_SERVER_USER = git
SSH_LISTEN_HOST = 127.0.0.1
SSH_LISTEN_PORT = $3
SSH_SERVER_HOST_KEYS = $PWD/host
[repository]
ENABLE_PUSH_CREATE_USER = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
END
for key in host client; do ssh-keygen -q -t ed25519 -N '' -f $key; done
export HOME=$PWD GITEA_WORK_DIR=$PWD
"$1" migrate >&2
"$1" admin user create --username acme --email acme@example.com --random-password --must-change-password=false >&2
"$1" admin user generate-access-token --raw --username acme --token-name all --scopes all | grep -Ex '[0-9a-f]{40}'`

func freePort(t *testing.T) string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	expect.NoError(t, err)
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// TestLFSOnARealGitea reads what git-lfs pushed, and has git-lfs read what a lane pushed.
func TestLFSOnARealGitea(t *testing.T) {
	if _, err := exec.LookPath("git-lfs"); err != nil || os.Getenv("GITEA") == "" {
		t.Skip("install git-lfs, and set GITEA to the path of a gitea program")
	}
	dir, web, ssh := t.TempDir(), freePort(t), freePort(t)
	token := shell.Run(t, dir, giteaWithLFS, os.Getenv("GITEA"), web, ssh)
	server := exec.CommandContext(t.Context(), os.Getenv("GITEA"), "web")
	server.Env = append(os.Environ(), "HOME="+dir, "GITEA_WORK_DIR="+dir)
	expect.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	key := map[string]string{"title": "lane", "key": shell.Run(t, dir, "cat client.pub")}
	expect.Within(t, 2*time.Minute, "Gitea to take the SSH key", func() bool {
		return postJSON(t, "http://acme:"+token+"@127.0.0.1:"+web+"/api/v1/user/keys", key)
	})

	for name, tt := range map[string]struct {
		url   string
		creds git.Credentials
	}{
		"http": {"http://127.0.0.1:" + web, git.Credentials{Password: token}},
		"ssh":  {"ssh://git@127.0.0.1:" + ssh, git.Credentials{SSHKey: shell.Run(t, dir, "cat client"), KnownHosts: "* " + shell.Run(t, dir, "cat host.pub")}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newGitSite(t, `git lfs install --local; git lfs track '*.bin'; git remote add origin http://acme:`+token+"@127.0.0.1:"+web+"/acme/"+name+`.git
				git commit -q --allow-empty -m first; git push -q origin main
				echo one >a.bin; head -c 3000000 /dev/urandom >big.bin; commit 1; git push -q origin main`)
			s.creds = tt.creds
			url := tt.url + "/acme/" + name + ".git"
			p := s.stage(s.prepare(protocol.Work{}, protocol.PrepareTask{Repository: protocol.RepositoryAccess{URL: url}}))
			expect.Equal(t, "the base", p.sh("sha256sum <big.bin | cut -c-64"), s.sh("sha256sum <big.bin | cut -c-64"))
			p.sh("git lfs pull") // an image's own git-lfs finds the content, with no credentials

			work, changed, _ := p.attempt("echo two >a.bin; head -c 2000000 /dev/urandom >new.bin")
			expect.Equal(t, "changed", changed, "a.bin new.bin")
			expect.NoError(t, s.publish(url, work))
			const sums = "cat a.bin new.bin | sha256sum | cut -c-64"
			expect.Equal(t, "what git-lfs fetches", s.sh("git fetch -q origin; git switch -q lanekeeper/demo/fix; git lfs fsck >&2; "+sums), p.sh(sums))
			expect.Equal(t, "the tree that git-lfs would make", s.sh("git add --renormalize .; git write-tree"), work.Tree)
		})
	}
}

func postJSON(t *testing.T, url string, body any) bool {
	data, err := json.Marshal(body)
	expect.NoError(t, err)
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, bytes.NewReader(data))
	expect.NoError(t, err)
	req.Header.Set("Content-Type", "application/json")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return false
	}
	defer resp.Body.Close()
	return resp.StatusCode == http.StatusCreated
}
