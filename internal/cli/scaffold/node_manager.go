package scaffold

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

const npmRegistry = "registry.npmjs.org"

// packageManager is npm, or one that npx fetches into HOME: the sandbox's user
// cannot install Corepack's shims, and newer images do not have it.
type packageManager struct {
	name, program string
	install       v1alpha1.Command
	registries    []string
}

var (
	managerPin   = regexp.MustCompile(`^(npm|pnpm|yarn|bun)@(\d+\.\d+\.\d+(?:-[\w.]+)?)(?:\+.*)?$`)
	pnpmLockfile = regexp.MustCompile(`(?m)^lockfileVersion:\s*['"]?(\d+)`)
	// bunVersion is a pin, or else the version of Bun's types, which are released with it. A later Bun can fail the tests.
	bunVersion = regexp.MustCompile(`(?:^v?|"bun-types@)(\d+\.\d+\.\d+)(?:["\s]|$)`)
	// pnpmFor is the pnpm that writes an older version of the lockfile.
	pnpmFor = map[string]string{"5": "7", "6": "8"}
)

func packageManagerOf(p *project, pin string) packageManager {
	var name, version string
	switch m := managerPin.FindStringSubmatch(pin); {
	case m != nil:
		name, version = m[1], m[2]
	case pin != "":
		p.fail("package.json", fmt.Errorf("packageManager is %q; init knows npm, pnpm, yarn and bun, each as NAME@1.2.3", pin))
	case p.has("pnpm-lock.yaml"):
		name, version = "pnpm", cmp.Or(pnpmFor[p.find(pnpmLockfile, "pnpm-lock.yaml")], "10")
	case strings.Contains(p.text("yarn.lock"), "__metadata:"):
		name, version = "yarn", "4"
	case p.has("yarn.lock"):
		name, version = "yarn", "1.22"
	case p.has("bun.lock", "bun.lockb") && !p.has("package-lock.json"):
		name, version = "bun", cmp.Or(p.find(bunVersion, ".bun-version", "bun.lock"), "1")
	}
	// A lockfile that setup creates is no part of the change. One that it rewrote would fail it.
	locked := func(lockfile, flag, otherwise string) string {
		if p.has(lockfile) {
			return " install " + flag
		}
		return " install " + otherwise
	}

	m := packageManager{name: name, program: "npx --yes " + name + "@" + version, registries: []string{npmRegistry}}
	switch name {
	case "pnpm":
		// HOME is another volume, so pnpm would put its store in the checkout.
		m.install = shell(m.program+` config set store-dir "$HOME/.pnpm-store"`,
			m.program+locked("pnpm-lock.yaml", "--frozen-lockfile", "--no-frozen-lockfile"))
	case "bun":
		// Node's image and not Bun's, which has no git, and where a script that calls node gets Bun.
		m.install = words(m.program + " install")
		if p.has("bun.lock", "bun.lockb") {
			m.install = append(m.install, "--frozen-lockfile")
		}
	case "yarn":
		m.registries = append(m.registries, "registry.yarnpkg.com")
		if strings.HasPrefix(version, "1.") {
			m.install = words(m.program + locked("yarn.lock", "--frozen-lockfile", "--no-lockfile"))
			break
		}
		// Later versions are in another package, and ignore the usual proxy variables.
		m.program = "npx --yes --package @yarnpkg/cli-dist@" + version + " yarn"
		m.install = shell(`export YARN_HTTP_PROXY="$HTTP_PROXY" YARN_HTTPS_PROXY="$HTTPS_PROXY"`,
			m.program+locked("yarn.lock", "--immutable", "--no-immutable"))
	default:
		m.name, m.program, m.install = "npm", "npm", words("npm install --no-package-lock --no-audit --no-fund")
		if p.has("package-lock.json", "npm-shrinkwrap.json") {
			m.install = words("npm ci --no-audit --no-fund")
		}
	}
	return m
}
