package integration

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/cli"
	"github.com/lanekeeper/lanekeeper/internal/lane/decisions"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// call is one command line of kubectl lane. Its words are split at spaces, and + stands for a space within one.
type call struct {
	by    *user
	line  string
	stdin io.Reader
	code  int
	// want is looked for in both streams.
	want []string
}

func (w *workspace) plugin(c call) (stdout string) {
	w.t.Helper()
	args := strings.Fields(c.line)
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "+", " ")
	}
	line := []string{args[0], "--kubeconfig", filepath.Join(w.dir, "kubeconfig"), "-n", w.name, "--as", c.by.name}
	if c.by == w.security || c.by == w.insider || c.by == w.robot {
		line = append(line, "--as-group", "security-team")
	}
	streams, _, out, errOut := genericiooptions.NewTestIOStreams()
	if c.stdin != nil {
		streams.In = c.stdin
	}
	code := cli.Run(w.t.Context(), append(line, args[1:]...), streams)
	for _, part := range append(c.want, "") {
		if all := errOut.String() + out.String(); code != c.code || !strings.Contains(all, part) || strings.Contains(all, "\x1b") {
			w.t.Errorf("%s: exit %d, want %d, no escape and %q in:\n%s", c.line, code, c.code, part, all)
		}
	}
	return out.String()
}

func says(parts ...string) []string { return parts }

func awaiting(roles ...string) v1alpha1.LaneStatus {
	status := in(v1alpha1.PhaseReviewing)
	status.ObservedGeneration = 1
	for _, role := range roles {
		status.Requirements = append(status.Requirements, v1alpha1.Requirement{Name: "signoff/" + role, Type: v1alpha1.EvidenceSignOff, State: v1alpha1.StatePending})
	}
	return status
}

func TestPluginRun(t *testing.T) {
	w := newWorkspace(t)
	for _, c := range []call{
		{line: "run Fix+the+redirect. --dry-run --depends-on absent", want: says("Warning:", "absent", "/fix-the-redirect-", "admitted (server dry run)")},
		{line: "run Dates. --dry-run --dependency moment", code: 1, want: says("Refused:", "moment")},
		{line: "run Fix. --dry-run=server", want: says("admitted (server dry run)")},
		{line: "run Fix. --dry-run=client", code: 2, want: says("server or none")},
		{line: "run Fix. --dry-run=", code: 2, want: says("server or none")},
		{line: "run Fix. --issue 7", code: 2, want: says("whole URL")},
		{line: "run Fix. --issue https://me:token@git.example.com/acme/shop/issues/7", code: 2, want: says("without credentials")},
		{line: "run Dates. --dependency moment --wait", code: 1, want: says("Refused:")},
		{line: "run Fix. --name Not_A_Name", code: 1, want: says("metadata.name")},
		{line: "run Fix. -o wide", code: 2, want: says("allowed formats")},
		{line: "run Fix the redirect", code: 2, want: says("in quotes")},
		{line: "run Fix. --mode quick", code: 2, want: says("ReadOnly")},
		{line: "run Fix. --timeout 1m", code: 2, want: says("needs --wait")},
		{line: "run Fix. --suspend --wait", code: 2, want: says("leave out --wait")},
		{line: "run - --head topic", stdin: strings.NewReader(" \r\n"), code: 2, want: says("is empty")},
		{line: "run -", stdin: strings.NewReader("\xff\xfeF\x00"), code: 2, want: says("UTF-16")},
		{line: "run -", stdin: strings.NewReader(strings.Repeat("é", 16385)), code: 2, want: says("16384 characters")},
		{line: "list", want: says("No lanes found")},
		{line: "run Fix. --name slow --wait --timeout 1ms", code: 5, want: says("slow created", "kubectl lane wait slow")},
		{line: "run Fix. --name slow", code: 2, want: says("another --name")},
		{line: "run --head topic -o name", want: says("agentlane.lanekeeper.dev/verify-topic-")},
	} {
		c.by = w.author
		w.plugin(c)
	}
	w.plugin(call{by: w.viewer, line: "run Fix.", code: 2, want: says("lanekeeper-lane-author")})

	const issue = "https://git.example.com/acme/shop/issues/7"
	var lane v1alpha1.AgentLane
	expect.NoError(t, yaml.UnmarshalStrict([]byte(w.plugin(call{
		by: w.author, stdin: strings.NewReader("\ufeffFix it.\r\n\r\nSoon.\r\n"),
		line: "run --brief-file - -o yaml --ref v1 --scope src/{a,b}/** --scope test/** --acceptance Yes,+no. --mode scratch --requested-for dana --suspend --issue " + issue,
	})), &lane))
	want := v1alpha1.LaneSpec{
		Brief: "Fix it.\n\nSoon.", Ref: "v1", Scope: []v1alpha1.Glob{"src/{a,b}/**", "test/**"}, Acceptance: []string{"Yes, no."},
		Mode: v1alpha1.ModeScratch, RequestedFor: "dana", Suspend: true, Context: v1alpha1.LaneContext{Issue: &v1alpha1.Issue{URL: issue}},
	}
	if diff := cmp.Diff(want, lane.Spec); diff != "" {
		t.Error(diff)
	}
}

func TestPluginWait(t *testing.T) {
	w := newWorkspace(t)
	for phase, code := range map[v1alpha1.Phase]int{"Succeeded": 0, "Failed": 1, "Cancelled": 1, "Blocked": 3, "Reviewing": 4, "Verifying": 5} {
		status := awaiting("security")
		status.Phase = phase
		lane := w.lane(w.author, status)
		w.plugin(call{by: w.viewer, line: "wait --timeout 1ms " + lane.Name, code: code, want: says(string(phase))})
		if phase == v1alpha1.PhaseBlocked { // a status from before the decision is not its outcome
			w.plugin(call{by: w.author, line: "retry --wait --timeout 1ms " + lane.Name, code: 5})
		}
	}
}

// slowAnswer says yes, after something has happened.
type slowAnswer func()

func (a slowAnswer) Read(p []byte) (int, error) {
	a()
	return copy(p, "y\n"), nil
}

func TestPluginSignsOnlyWhatItShowed(t *testing.T) {
	w := newWorkspace(t)
	for why, meanwhile := range map[string]func(*v1alpha1.AgentLane) error{
		"its revision is": func(l *v1alpha1.AgentLane) error {
			l.Status.Revision = otherRevision
			return w.controller.Status().Update(t.Context(), l)
		},
		"its spec has changed": func(l *v1alpha1.AgentLane) error { return w.patch(w.root, l, "spec: {brief: Something else.}") },
		"another has its name": func(l *v1alpha1.AgentLane) error {
			twin := newLane(w.name)
			twin.Name = l.Name
			expect.NoError(t, w.patch(w.root, l, "metadata: {finalizers: null}")) // no operator is here to seal it
			if err := w.admin.Delete(t.Context(), l); err != nil {
				return err
			}
			if err := w.author.Create(t.Context(), twin); err != nil {
				return err
			}
			twin.Status = l.Status
			return w.controller.Status().Update(t.Context(), twin)
		},
	} {
		lane := w.lane(w.author, awaiting("security"))
		answer := slowAnswer(func() { expect.NoError(t, meanwhile(lane)) })
		w.plugin(call{by: w.security, line: "signoff " + lane.Name, stdin: answer, code: 1, want: says(revision+" as security?", why)})
		if n := w.ledgerOf(lane).Count(decisions.SignOff); n != 0 {
			t.Errorf("%s: %d sign-offs", why, n)
		}
	}
}

func TestPluginDecisions(t *testing.T) {
	w := newWorkspace(t)
	lane := w.lane(w.insider, awaiting("maintainer", "security"))
	for _, c := range []call{
		{by: w.security, line: "signoff LANE", stdin: strings.NewReader("\n"), code: 1, want: says("Nothing was recorded")},
		{by: w.security, line: "signoff LANE", code: 2, want: says("--revision " + revision)},
		{by: w.security, line: "signoff LANE --revision=", code: 2, want: says("is empty")},
		{by: w.security, line: "signoff LANE --revision " + otherRevision, code: 1, want: says("moved on")},
		{by: w.insider, line: "signoff LANE", code: 2, want: says("may sign in 0")},
		{by: w.insider, line: "signoff LANE --role security", code: 1, want: says("requested this lane")},
		{by: w.security, line: "reject LANE", code: 2, want: says("give -m")},
		{by: w.security, line: "bypass LANE policy -m Hurry. --revision " + revision, code: 1, want: says("cannot be bypassed")},
		{by: w.reviewer, line: "cancel LANE", code: 1, want: says("lacks the verb update")},

		{by: w.security, line: "signoff LANE", stdin: strings.NewReader("Yes\r\n"), want: says("signoff/security", "signed off as security")},
		{by: w.security, line: "reject LANE -m The+host."},
		{by: w.security, line: "signoff LANE --revision " + revision},
		{by: w.security, line: "bypass LANE lint -m Down.", stdin: strings.NewReader("y\n"), want: says("proven nothing")},
		{by: w.author, line: "verify LANE"},
		{by: w.author, line: "verify LANE"},
		{by: w.author, line: "retry LANE -m Parse+it."},
		{by: w.author, line: "rebase LANE"},
		{by: w.author, line: "cancel LANE -m Done. -o json", want: says(`"kind": "AgentLane"`)},
	} {
		c.line = strings.Replace(c.line, "LANE", lane.Name, 1)
		w.plugin(c)
	}
	entry := func(author string, kind decisions.Kind, subject, note string) decisions.Entry {
		return decisions.Entry{Author: author, Kind: kind, Subject: subject, Note: note, Revision: revision}
	}
	w.wantEntries(t, lane,
		entry("security", decisions.SignOff, "security", ""), entry("security", decisions.Reject, "security", "The host."),
		entry("security", decisions.SignOff, "security", "(decision 3)"), entry("security", decisions.Bypass, "lint", "Down."),
		entry("author", decisions.Verify, "", ""), entry("author", decisions.Verify, "", "(decision 6)"),
		entry("author", decisions.Retry, "", "Parse it."), entry("author", decisions.Rebase, "", ""), entry("author", decisions.Cancel, "", "Done."))
}

func TestPluginListsAndCompletes(t *testing.T) {
	w := newWorkspace(t)
	others, own := w.lane(w.author, awaiting("security")), w.lane(w.insider, awaiting("security"))
	w.lane(w.author, awaiting("maintainer"))
	status := in(v1alpha1.PhaseBlocked)
	status.Retry = v1alpha1.RetryRenews
	status.Requirements = awaiting("security").Requirements
	status.Requirements = append(status.Requirements, v1alpha1.Requirement{Name: "lint", Type: v1alpha1.EvidenceCheck, State: v1alpha1.StateFailed})
	blocked := w.lane(w.author, status)

	for _, tc := range []struct {
		by   *user
		line string
		want []client.Object
	}{
		{w.security, "list --mine", []client.Object{others, own}},
		{w.insider, "list --mine", []client.Object{others}},
		{w.robot, "list --mine", nil},
		{w.viewer, "list --mine", nil},
		{w.viewer, "list --phase blocked,Failed", []client.Object{blocked}},
		{w.viewer, "list -l team=none", nil},
	} {
		got := w.plugin(call{by: tc.by, line: tc.line + " -o name"})
		for _, lane := range append(tc.want, nil) {
			if strings.Count(got, "\n") != len(tc.want) || lane != nil && !strings.Contains(got, lane.GetName()) {
				t.Errorf("%s as %s, want %d lanes:\n%s", tc.line, tc.by.name, len(tc.want), got)
			}
		}
	}
	w.wantEntries(t, others)
	w.plugin(call{by: w.viewer, line: "list --mine", want: says("wait for a sign-off that you may give")})
	if got := w.plugin(call{by: w.viewer, line: "list --phase blocked --no-headers"}); !strings.HasPrefix(got, blocked.Name) {
		t.Errorf("--no-headers printed:\n%s", got)
	}
	w.plugin(call{by: w.insider, line: "list --mine", want: says("YOUR ROLES", "security", "Fix the redirect.")})
	w.plugin(call{by: &user{name: "system:admin"}, line: "list -A --as-group system:masters", want: says("NAMESPACE", w.name)})
	w.plugin(call{by: w.viewer, line: "list -l team=none -o json", want: says(`"items": []`)})
	w.plugin(call{by: w.viewer, line: "list --phase done", code: 2, want: says("Succeeded")})

	w.plugin(call{by: w.author, line: "__complete init --harness C", want: says("ClaudeCode\nCodex\nCline\nCustom\n:4")})
	w.plugin(call{by: w.author, line: "__complete init --ecosystem n", want: says("node\n")})
	w.plugin(call{by: w.author, line: "__complete init s", want: says(":16\n")})
	for line, want := range map[string]string{
		"signoff " + blocked.Name[:9]:          blocked.Name,
		"signoff " + blocked.Name + " --role=": "security",
		"bypass " + blocked.Name + " l":        "lint",
		"doctor s":                             "shop",
		"run --repository h":                   shopURL,
	} {
		if got := w.plugin(call{by: w.author, line: "__complete " + line}); got != want+"\n:4\n" {
			t.Errorf("completing %q: got %q, want %s", line, got, want)
		}
	}
}
