package feedback

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/lanekeeper/lanekeeper/internal/policy"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
	"github.com/lanekeeper/lanekeeper/test/expect"
	"github.com/lanekeeper/lanekeeper/test/testenv"
)

const (
	allowed = ""
	frozen  = "shop/frozen"
	dates   = "shop/dates"
	scope   = policy.RuleScope

	withMoment = `{"dependencies": {"react": "1", "moment": "2"}}`
)

func put(name, content string) Write { return Write{Path: name, Content: &content} }
func edit(name, from, to string) Write {
	return Write{Path: name, Edits: []Edit{{Old: from, New: to}}}
}
func remove(name string) Write { return Write{Path: name, Delete: true} }

func TestWrites(t *testing.T) {
	l := newLane(t, "sha1")
	const changed = "echo three >> src/legacy/auth.js"
	lock := `{"lockfileVersion": 3, "packages": {"node_modules/moment": {"version": "2"}}}`
	for _, tc := range []struct {
		name, before string
		write        Write
		want         string
	}{
		{"in scope", "", put("src/new/a.js", "x"), allowed},
		{"forbidden", "", put("src/legacy/auth.js", "x"), frozen},
		{"forbidden and new", "", put("src/legacy/new/a.js", ""), frozen},
		{"absolute", "", put(l.checkout+"/src/legacy/auth.js", "x"), frozen},
		{"outside the scope", "", put("docs/guide.md", "x"), scope},
		{"letter case", "", put("src/Legacy/auth.js", "x"), frozen},
		{"both rules", "", put("SRC/legacy/auth.js", "x"), scope + " " + frozen},
		{"dot dot", "", put("../checkout/src/nowhere/../legacy/auth.js", "x"), frozen},
		{"link to a file", "ln -s legacy/auth.js src/l", put("src/l", "x"), frozen},
		{"link to a directory", "ln -s legacy src/l", put("src/l/new.js", "x"), frozen},
		{"dangling link", "ln -s legacy/new.js src/l", put("src/l", "x"), frozen},
		{"link from outside", `ln -sfn "$PWD/src/legacy" ../outside/l`, put("../outside/l/auth.js", "x"), frozen},
		{"dot dot after a link", "ln -s ../docs src/l", put("src/l/../README", "x"), scope},
		{"link to outside", "ln -s ../../../outside src/legacy/l", put("src/legacy/l/a", "x"), allowed},
		{"loop of links", "ln -s l src/l", put("src/l", "x"), allowed},
		{"named pipe", "mkfifo src/package.json", edit("src/package.json", "a", "b"), allowed},
		{"outside the checkout", "", put("../checkout2/docs/a", "x"), allowed},
		{"inside .git", "", put(".git/COMMIT_EDITMSG", "x"), allowed},
		{"beside .git", "", put(".github/a", "x"), scope},
		{"ignored", "", put("node_modules/a/package.json", withMoment), allowed},
		{"ignored in a forbidden directory", "", put("src/legacy/a.log", "x"), allowed},
		{"ignored with a colon", "", put(":(a).log", "x"), allowed},
		{"ignored but tracked", "", put("src/legacy/kept.log", "x"), frozen},
		{"not ignored after all", "", put("wanted.log", "x"), scope},
		{"left by setup", "mkdir .git/info; echo /notes > .git/info/exclude", put("notes", "x"), allowed},

		{"delete", "", remove("src/legacy/auth.js"), frozen},
		{"delete a parent", "", remove("src"), frozen},
		{"delete what the base lacks", "touch src/legacy/new.js", remove("src/legacy/new.js"), allowed},
		{"delete a link", "ln -s legacy/auth.js src/l", remove("src/l"), allowed},
		{"restore", changed, put("src/legacy/auth.js", "one\ntwo\n"), allowed},
		{"restore what was deleted", "rm docs/guide.md", put("docs/guide.md", "guide\n"), allowed},
		{"restore by an edit", changed, edit("src/legacy/auth.js", "three\n", ""), allowed},
		{"change further", changed, edit("src/legacy/auth.js", "three", "four"), frozen},
		{"change further in CRLF", "echo c >> src/legacy/crlf.js", edit("src/legacy/crlf.js", "a\nb", "b\na"), frozen},
		{"restore all", "sed -i s/o/0/ src/legacy/auth.js", Write{Path: "src/legacy/auth.js", Edits: []Edit{{"0", "o", true}}}, allowed},
		{"restore only the first", "sed -i s/o/0/ src/legacy/auth.js", edit("src/legacy/auth.js", "0", "o"), frozen},
		{"edit that does not apply", "", edit("src/legacy/auth.js", "absent", "x"), frozen},
		{"unknown content", "", Write{Path: "src/legacy/auth.js"}, frozen},
		{"unknown content may restore", changed, Write{Path: "src/legacy/auth.js"}, allowed},

		{"dependency", "", put("package.json", withMoment), dates},
		{"dependency with a BOM", "", put("package.json", "\ufeff"+withMoment+"\r\n"), dates},
		{"dependency by an edit", "", edit("package.json", "react", "moment"), dates},
		{"dependency through a link", "ln -s ../package.json src/l", put("src/l", withMoment), dates},
		{"dependency appended", "echo flask > src/requirements.txt", edit("src/requirements.txt", "", "Moment==1\n"), dates},
		{"another dependency", "", edit("package.json", "react", "preact"), allowed},
		{"half-way", "", put("package.json", `{"dependencies": {"moment": `), allowed},
		{"the other half", `echo '{"dependencies": {"moment": ' > package.json`, put("package.json", withMoment), dates},
		{"dependency in setup.py", "", put("src/setup.py", "setup(install_requires=['moment'])"), dates},
		{"dependency beside a computed one", "", put("src/Gemfile", "gem ENV['X']\ngem 'moment'"), dates},
		{"dependency in a template", "", put("src/requirements.txt", "{% if a %}\nmoment\n{% endif %}"), dates},
		{"what needs a sign-off", "", put("src/Gemfile", "gem ENV['X']"), allowed},
		{"dependency of the base", "", edit("src/old/package.json", `"1"`, `"2"`), allowed},
		{"dependency of the base comes back", "echo {} > src/old/package.json", put("src/old/package.json", withMoment), allowed},
		{"one of two removed", `echo '{"dependencies": {"moment": "1", "request": "1"}}' > package.json`, put("package.json", withMoment), allowed},
		{"lockfile", "", put("package-lock.json", lock), dates},
		{"lockfile of the base's dependency", "", put("src/old/package-lock.json", lock), allowed},
	} {
		t.Run(tc.name, func(t *testing.T) {
			l.reset(tc.before)
			if diff := cmp.Diff(tc.want, l.rules(t, Call{Writes: []Write{tc.write}})); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestRestoringUnderSHA256(t *testing.T) {
	l := newLane(t, "sha256")
	l.sh("echo changed > src/legacy/auth.js")
	for content, want := range map[string]string{"one\ntwo\n": allowed, "one\n": frozen} {
		if got := l.rules(t, Call{Dir: "src/legacy", Writes: []Write{put("auth.js", content)}}); got != want {
			t.Errorf("writing %q: got %q, want %q", content, got, want)
		}
	}
}

func TestADenialIsToldLoggedAndBounded(t *testing.T) {
	l := newLane(t, "sha1")
	denial, err := l.ask(t.Context(), Call{Writes: []Write{put("src/legacy/\x1b[2J\n.js", "x")}})
	expect.NoError(l, err)
	const line = `POLICY_DENIED rule shop/frozen: "src/legacy/\x1b[2J\n.js": adds a file at a forbidden path. Frozen until the migration ends.` + "\n"
	expect.Contains(t, denial, line, "do the task without this")
	if diff := cmp.Diff("[lanekeeper] "+line, string(l.log.Bytes())); diff != "" {
		t.Error(diff)
	}

	var many Call
	for i := range 2 * maxItems {
		many.Writes = append(many.Writes, put(fmt.Sprint("docs/", i), "x"))
	}
	denial, err = l.ask(t.Context(), many)
	expect.NoError(l, err)
	expect.Contains(t, denial, fmt.Sprintf("and %d more", maxItems-deniedLines))
	const calls = 2 * maxLogLines / deniedLines
	for range calls {
		_, err = l.ask(t.Context(), Call{Writes: many.Writes[:deniedLines]})
		expect.NoError(l, err)
	}
	if lines := strings.Count(string(l.log.Bytes()), "\n"); lines != maxLogLines+1 || len(l.denied) != calls+2 {
		t.Errorf("got %d lines and %d denials, want %d and %d", lines, len(l.denied), maxLogLines+1, calls+2)
	}
}

// askRaw sends a question as it is, and returns the status and the body.
func (l *lane) askRaw(body string) (int, string) {
	l.Helper()
	request, err := http.NewRequestWithContext(l.Context(), http.MethodPost, "http://"+l.address+askPath, strings.NewReader(body))
	expect.NoError(l, err)
	response, err := direct.Do(request)
	expect.NoError(l, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	expect.NoError(l, err)
	return response.StatusCode, string(answer)
}

func TestBadQuestionsAreRefused(t *testing.T) {
	l := newLane(t, "sha1")
	for name, body := range map[string]string{
		"not JSON":      "{",
		"absolute":      `{"files": [{"path": "/a"}]}`,
		"leaving":       `{"files": [{"path": "../a"}]}`,
		"unclean":       `{"installs": [{"dir": "src//old"}]}`,
		"long":          `{"files": [{"path": "` + strings.Repeat("a", maxNameSize+1) + `"}]}`,
		"too many":      `{"files": [` + strings.Repeat(`{"path": "a"},`, maxItems) + `{"path": "a"}]}`,
		"far too many":  `{"other": [` + strings.Repeat(`0,`, 101*maxItems) + `0]}`,
		"over the size": strings.Repeat(" ", maxQuestionSize) + "{}",
	} {
		if status, answer := l.askRaw(body); status != http.StatusBadRequest {
			t.Errorf("%s: got %d %s", name, status, answer)
		}
	}
}

func TestTheWardenJudgesWithoutTheCheckout(t *testing.T) {
	l := newLane(t, "sha1")
	p := newPlan(l.checkout)
	p.apply(l.checkout, put("package.json", withMoment))
	p.apply(l.checkout, put("src/old/package.json", withMoment))
	p.apply(l.checkout, remove("docs"))
	q := p.question()

	l.sh("rm -rf .git .gitignore *")
	a, err := post[answer](t.Context(), l.client, askPath, q)
	expect.NoError(l, err)
	expect.Contains(t, a.Text, "shop/dates: package.json", "scope: docs/guide.md")
	if strings.Contains(a.Text, "src/old") {
		t.Errorf("the base's dependency was denied:\n%s", a.Text)
	}
}

func TestAnAbsentWardenIsAnError(t *testing.T) {
	c := client{address: "127.0.0.1:0", checkout: t.TempDir()}
	if _, err := c.ask(t.Context(), Call{Writes: []Write{put("a", "x")}}); err == nil {
		t.Error("ask: no error")
	}
	if _, err := c.done(t.Context()); err == nil {
		t.Error("done: no error")
	}
}

func TestAnInvalidRuleIsAnError(t *testing.T) {
	rules := policy.Rules{Forbid: []policy.Forbid{{Name: "bad", Paths: []string{"["}}}}
	if _, err := New(Options{Task: protocol.AgentTask{Feedback: protocol.VerifyTask{Rules: rules}}}); err == nil {
		t.Error("no error")
	}
}

// BenchmarkHook measures a hook's round trip, from the start of its process to its end.
func BenchmarkHook(b *testing.B) {
	l := newLane(b, "sha1")
	for _, bc := range []struct {
		name, script string
		ok           bool
	}{
		{"read", "grep -r x src | head", true},
		{"write", "echo x > src/app.js", true},
		{"denied", "echo x > src/legacy/auth.js", false},
		{"denied-new", "echo x > src/legacy/new.js", false},
		{"manifest", "cat > package.json <<EOF\n" + withMoment + "\nEOF", false},
	} {
		b.Run(bc.name, func(b *testing.B) {
			var times testenv.Times
			for b.Loop() {
				started := time.Now()
				exit, err := l.run(b.Context(), protocol.ResolvedCommand{Args: []string{protocol.SharedRunner, protocol.CommandCoach, "shell", bc.script}, Timeout: time.Minute}, io.Discard)
				if times.Since(started); err != nil || exit.OK != bc.ok {
					b.Fatal(exit.Story, err)
				}
			}
			times.Report(b, "")
		})
	}
}
