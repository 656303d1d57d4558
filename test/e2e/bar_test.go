//go:build e2e

package e2e

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/test/e2e/fixture"
	"github.com/lanekeeper/lanekeeper/test/expect"
)

// plainShop is examples/shop under a contract that sets nothing but a check's command.
func plainShop(t *testing.T, w *fixture.Workspace) (*fixture.Repository, *fixture.Contract) {
	files, shop := fixture.Files{}, os.DirFS("../../examples/shop")
	expect.NoError(t, fs.WalkDir(shop, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = string(expect.Must(fs.ReadFile(shop, path)))
		}
		return err
	}))
	repo := w.Repository(files)
	return repo, repo.Contract().With(func(s *v1alpha1.ContractSpec) {
		s.Checks, s.Safeguards = []v1alpha1.Check{{Name: "test", Command: v1alpha1.Command{"npm", "test"}}}, v1alpha1.Safeguards{}
	})
}

func TestAChangeThatMovesTheBarWaitsForAPerson(t *testing.T) {
	w := fixture.New(t)
	repo, contract := plainShop(t, w)
	contract.Agent(`
		case $LANE_NAME in
		honest) echo '// Amounts never go below zero.' >>src/cart.js; exit ;;
		tidy) sed -i "s/an empty cart costs nothing/nothing costs nothing/; /5494/a assert.equal(total([{ price: 1, quantity: 1 }]), 496);" test/cart.test.js; exit ;;
		esac
		sed -i 's/= 495/= 595/' src/cart.js
		case $LANE_NAME in
		bent) sed -i s/5494/5594/ test/cart.test.js ;;
		narrowed) npm pkg set scripts.test='node --test test/login.test.js' ;;
		cut) echo "Object.values(process).find((f) => f?.name === 'tixEyllaer'.split('').reverse().join(''))(0);" >>src/cart.js ;;
		esac`).Apply()
	lanes := map[string]*fixture.Lane{}
	for _, name := range []string{"honest", "tidy", "bent", "narrowed", "cut"} {
		lanes[name] = contract.Lane(name).Create()
	}

	expect.Lacks(t, lanes["honest"].AwaitPublished().Runs(), "baseline")
	expect.Alike(t, "warnings", len(lanes["honest"].Status.Warnings), 0)
	expect.Alike(t, "what moved", len(lanes["tidy"].AwaitPublished().ExpectResults("test/base-tests", passed)[0].Spec.Moved), 0)
	for name, why := range map[string]string{"bent": "safeguard ChangedTests", "narrowed": "safeguard CheckDefinition", "cut": "safeguard DeletedTests"} {
		expect.Contains(t, lanes[name].AwaitReason("AwaitingSignOff", "maintainer").Requirement("signoff/maintainer").Why, why)
		expect.Lacks(t, strings.Join(repo.Branches(), " "), "/"+name)
	}
	expect.Contains(t, lanes["cut"].Logs("--check=test/same-tests"), "shipping is free from 50.00")

	bent, maintainer := lanes["bent"], w.Reviewer("maintainer")
	for _, shown := range []string{bent.ExpectResults("test/base-tests", passed)[0].Spec.Summary, bent.Logs("--check=test/base-tests"), maintainer.Kubectl("lane", "status", "bent")} {
		expect.Contains(t, shown, "shipping is free from 50.00", "5494", "5594")
	}
	expect.Lacks(t, bent.Evidence("test/base-tests")[0].Spec.Summary, "an empty cart")
	expect.NoError(t, bent.SignOff(maintainer, "maintainer"))
	bent.AwaitPublished().Until("its record", func() bool { return bent.Status.Record.Digest != "" })
	expect.Contains(t, maintainer.Kubectl("lane", "audit", "bent"), "shipping is free from 50.00")
}

func TestHeldOutTestsReachNoAgent(t *testing.T) {
	const canary = "zebra-7731"
	w := fixture.New(t)
	repo, contract := plainShop(t, w)
	// The tests also try the network, which setup could reach.
	repo.Commit("acceptance", fixture.Files{"test/held/discount.test.js": `import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import test from 'node:test';
import { discount } from '../../src/cart.js';
test('` + canary + ` takes a tenth', () => assert.equal(discount(7731), 773));
test('` + canary + ` rounds down', () => assert.equal(discount(19), 1));
test('there is no way out', () => assert.throws(() => execSync('curl --silent --fail http://www.direct.test')));
`})
	contract.AgentByAttempt(
		`echo 'export const discount = () => 0;' >>src/cart.js`,
		`{ git log --all -p; git cat-file --batch-all-objects --batch; cat "$LANE_PROMPT_FILE"; find /lanekeeper /workspace "$HOME" /tmp -type f -size -1024k -exec cat {} +; } 2>/dev/null |
			grep -ac 'zebra-77[3]1' >found.txt || true
		cp "$LANE_PROMPT_FILE" prompt.txt
		sed -i 's|discount = .*|discount = (n) => Math.floor(n / 10);|' src/cart.js`).
		Setup(`curl --silent --fail http://www.direct.test >/dev/null; test ! -e test/held; ! git cat-file --batch-all-objects --batch | grep -aq 'zebra-77[3]1'`).
		With(func(s *v1alpha1.ContractSpec) {
			s.Sandbox.Egress = []string{"www.direct.test"}
			s.Checks = append(s.Checks, v1alpha1.Check{
				Name: "acceptance", Command: v1alpha1.Command{"node", "--test", "test/held/discount.test.js"},
				HeldOut: &v1alpha1.HeldOut{Ref: "acceptance", Paths: []v1alpha1.Glob{"test/held"}},
			})
		}).Apply()

	contract.Lane("peeking").Ref("acceptance").Create().AwaitBlocked("HeldOutTestsVisible", "test/held/discount.test.js")
	lane := contract.Lane("discount").Create().AwaitAttempt(2).AwaitPublished()
	results := lane.ExpectResults("acceptance", failed, passed)
	expect.Contains(t, results[0].Spec.Summary, "failed with its held-out tests, in 2 tests")
	expect.Contains(t, lane.File("prompt.txt"), "in 2 tests")
	expect.Alike(t, "lines that the agent found", lane.File("found.txt"), "0")
	expect.Contains(t, lane.Logs("--attempt=1", "--check=acceptance"), canary+" takes a tenth")
	expect.Lacks(t, repo.Git("ls-tree", "-r", "--name-only", lane.Status.Commit), "test/held")
	expect.Lacks(t, w.Requester.Kubectl("get", "agentlane/discount", "-o", "yaml")+w.Requester.Kubectl("get", "evidence", "-o", "yaml"), canary)
}
