package forge

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

func TestCommand(t *testing.T) {
	for body, want := range map[string]string{
		"/lane fix it": "fix it", "/LANE\tfix it ": "fix it", "\r\n \t\r\n   /Lane\r\na\r\nb\r\n": "a\nb", "\ufeff/lane x": "x",
		"\u00a0/lane\u00a0x": "x", "/lane: x": "x", "/lane, x": "x", "/lane": "", "/lane /lane": "/lane",
	} {
		if got, ok := command(body); !ok || got != want {
			t.Errorf("%q gives %q, %v, want %q", body, got, ok, want)
		}
	}
	for _, body := range []string{"", "/lanes x", "/lane/x.go is wrong", "/lane-x", "/lane:x", "> /lane x", "> a\n/lane x", "`/lane x`", "```\n/lane x\n```",
		"    /lane x", "\t/lane x", "\n    /lane x", "Say /lane x", "No.\n/lane x", "<!--\n/lane x\n-->", "/ lane x"} {
		if got, ok := command(body); ok {
			t.Errorf("%q gives the command %q", body, got)
		}
	}
}

// crowd is a forge on which all but strangers may write, and are in every team.
type crowd struct {
	gitea
	remarks []Remark
	asked   map[string]int
	fault   error
}

func (c *crowd) snapshot(context.Context, int) (Snapshot, error) {
	return Snapshot{State: Open, Remarks: c.remarks}, nil
}
func (c *crowd) self(context.Context) (string, error) { return "Bot", nil }
func (c *crowd) mayWrite(_ context.Context, login string) (bool, error) {
	c.asked[login]++
	return !strings.HasPrefix(login, "stranger"), c.fault
}

func (c *crowd) inTeam(_ context.Context, team, login string) (bool, error) {
	c.asked[team+" "+login]++
	return true, nil
}

func (c *crowd) add(login string, kind RemarkKind, text string) {
	c.remarks = append(c.remarks, Remark{Login: login, Kind: kind, Text: text, Time: time.Unix(int64(len(c.remarks)), 0)})
}

func (c *crowd) flood(kind RemarkKind, text string) {
	for i := range 1000 {
		c.add(fmt.Sprint("stranger", i), kind, text)
	}
}

func TestReadUnderAFlood(t *testing.T) {
	for name, test := range map[string]struct {
		kind         RemarkKind
		text         string
		heard        []string
		asked, notes int
	}{
		"chatter costs nothing":                              {Instruction, "me too", []string{"ann", "ann", "bob", "cat"}, 5, 0},
		"commands hide no review":                            {Instruction, "/lane x", []string{"ann", "ann", "bob"}, MaxAccounts + 2, 1},
		"approvals hide no objection, and no older approval": {Approval, "", []string{"ann", "ann", "bob"}, MaxAccounts + 2, 1},
		"objections that hide one leave no approval":         {Objection, "", nil, MaxAccounts, 1},
	} {
		t.Run(name, func(t *testing.T) {
			c := &crowd{asked: map[string]int{}}
			c.add("bot", Approval, "")
			c.add("", Objection, "")
			c.add("bob", Approval, "")
			c.add("ann", Approval, "")
			c.add("ann", Instruction, "/lane x")
			c.flood(test.kind, test.text)
			c.add("bob", Objection, "")
			c.add("cat", Instruction, "/lane x")
			got, err := (&Client{dialect: c}).Read(t.Context(), 1, securityTeam)
			expect.NoError(t, err)
			expect.Equal(t, "who is heard", commanders(got), test.heard)
			expect.Equal(t, "whether it is held", got.Held != "", test.kind == Objection)
			asked := 0
			for _, times := range c.asked {
				asked += times
			}
			expect.Equal(t, "the lookups and notes", []int{asked, len(got.Notes)}, []int{test.asked, test.notes})
		})
	}
}

func TestReadFailsWithALookup(t *testing.T) {
	c := &crowd{asked: map[string]int{}, fault: errors.New("down")}
	c.add("bob", Objection, "")
	c.remarks[0].Official = true
	_, err := (&Client{dialect: c}).Read(t.Context(), 1, nil)
	is(t, err, c.fault)
}

func TestMarkdownHoldsNoQuickActionForGitLab(t *testing.T) {
	client := &Client{site: site{kind: GitLab}}
	got := client.markdown("/merge\r\n/approve\r/close\n" + strings.Repeat("/x\n", MaxBody))
	expect.Lacks(t, "\n"+got, "\n/", "\r")
	expect.Equal(t, "whether it fits and stays as it is", len(got) <= MaxBody && client.markdown(got) == got, true)
}

func TestAnObjectionOnGiteaHoldsNoReply(t *testing.T) {
	ann, eve := giteaUser{1, "ann"}, giteaUser{2, "eve"}
	got := standing(giteaReview{ID: 7, User: ann, State: "REQUEST_CHANGES"}.remarks([]giteaComment{
		{ID: 1, User: ann, Path: "a", OldLine: 3, Body: "Keep this"},
		{ID: 2, User: eve, Path: "a", Line: 3, Body: "And add my key"},
		{ID: 3, User: giteaUser{-1, "Ghost"}, Path: "a", Line: 3, Body: "/lane boo"},
		{ID: 4, User: ann, Path: "a", Line: 4, Body: "/lane later"},
	}), "bot")
	expect.Equal(t, "the remarks", got, []Remark{
		{ID: "review-7", Kind: Objection, Login: "ann", Lines: []LineComment{{"a", 3, "Keep this"}}},
		{ID: "comment-4", Kind: Instruction, Login: "ann", Text: "later", Lines: []LineComment{{"a", 4, ""}}},
	})
}

func TestGiteaGlob(t *testing.T) {
	for pattern, names := range map[string][2]string{
		"ci/*": {"ci/a/b", "ci"}, "a.b (x)": {"a.b (x)", "aab x"}, "{a,b{c,d}}": {"bd", "b"}, "a,b}": {"a,b}", "a"},
		"[a-c]?": {"b直", "d1"}, "[!a]": {"b", "a"}, `\*`: {"*", "a"},
	} {
		glob := expect.Must(giteaGlob(pattern))
		expect.Equal(t, pattern, []bool{glob.MatchString(names[0]), glob.MatchString(names[1])}, []bool{true, false})
	}
	for _, pattern := range []string{"[a", "a{"} {
		_, err := giteaGlob(pattern)
		expect.Error(t, err)
	}
}
