package git

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestReceiveAndSwitch(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	ctx, dir := t.Context(), t.TempDir()
	sh := func(script string) string {
		t.Helper()
		cmd := exec.CommandContext(ctx, "sh", "-euc", script)
		cmd.Dir = dir
		cmd.Env = append(os.Environ(), "GIT_AUTHOR_NAME=t", "GIT_AUTHOR_EMAIL=t@example.com", "GIT_COMMITTER_NAME=t", "GIT_COMMITTER_EMAIL=t@example.com")
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v: %s", script, err, out)
		}
		return strings.TrimSpace(string(out))
	}
	base := sh(`git init -q -b main lane; cd lane; echo 0 >a; git add a; git commit -qm base
		git clone -q . ../clone; git -C ../clone config core.hooksPath hooks; git rev-parse HEAD`)
	clone, _, err := Head(ctx, filepath.Join(dir, "clone"))
	if err != nil {
		t.Fatal(err)
	}
	revise := func(content string) (bundle []byte, tree string) {
		tree = sh(`cd lane; git checkout -q -B lane main; echo ` + content + ` >a; mkdir hooks
			printf '#!/bin/sh\ntouch ../hooked\n' >hooks/post-checkout; chmod +x hooks/*
			git add .; git commit -qm work; git bundle create -q ../bundle lane ^main; git rev-parse 'HEAD^{tree}'`)
		bundle, err := os.ReadFile(filepath.Join(dir, "bundle"))
		if err != nil {
			t.Fatal(err)
		}
		return bundle, tree
	}
	checkout := func(branch, content, refusal, want string) {
		t.Helper()
		bundle, tree := revise(content)
		commit, err := clone.Receive(ctx, bundle, tree, base)
		if err == nil {
			err = clone.Switch(ctx, branch, commit)
		}
		if got := sh("cat clone/a; test ! -e hooked"); got != want || (err == nil) != (refusal == "") || err != nil && !strings.Contains(err.Error(), refusal) {
			t.Errorf("revision %s: the file holds %s after %v, want %s after %q", content, got, err, want, refusal)
		}
	}
	checkout("main", "1", "commits of its own", "0")
	checkout("--detach", "1", "cannot be the name", "0")
	checkout("lane/fix", "1", "", "1")
	checkout("lane/fix", "2", "", "2")
	sh("echo mine >clone/a")
	checkout("lane/fix", "3", "uncommitted", "mine")
	sh("git -C clone commit -qam mine")
	checkout("lane/fix", "3", "commits of its own", "mine")

	bundle, tree := revise("4")
	if _, err := clone.Receive(ctx, bundle, sh("git -C clone rev-parse 'main^{tree}'"), base); err == nil {
		t.Error("a bundle with another tree was accepted")
	}
	if _, err := clone.Receive(ctx, bundle, tree, strings.Repeat("a", 40)); !errors.Is(err, ErrNoBase) {
		t.Errorf("got %v, want ErrNoBase", err)
	}
}
