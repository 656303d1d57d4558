package scaffold

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

const defaultRuby = "3.4"

var (
	// rubyVersion keeps the patch level, which Bundler holds a Gemfile to.
	rubyVersion = regexp.MustCompile(`(?m)^(?:ruby[ -]+["']?)?(\d+\.\d+(?:\.\d+)?)["']?\s*$`)
	rubySource  = regexp.MustCompile(`(?:source|remote:|git:)[\s(]*["']?https?://` + hostPattern)
	rakeTest    = regexp.MustCompile(`(?m)TestTask\.(?:new|create)(?:[ (]+["':]test["']?\)?)?\s*(?:do\b|\{|#|$)`)
	rubyFix     = regexp.MustCompile(`^(?:-[aAx]|--(?:auto|fix|version).*)$`)
	rakeGem     = regexp.MustCompile(`["' ]rake["' ]`)
	railsServer = regexp.MustCompile(`(?m)^\s*adapter:\s*["']?(?:postg|mysql|trilogy)`)
	// linuxGems is in the list of a lockfile's platforms.
	linuxGems = regexp.MustCompile(`(?m)^  (?:ruby|\S+-linux\S*)\s*$`)
)

func ruby(p *project, _ bool) toolchain {
	t := toolchain{
		name:       "Ruby",
		image:      "ruby:" + cmp.Or(p.find(rubyVersion, ".ruby-version", ".tool-versions", "Gemfile"), defaultRuby),
		env:        []v1alpha1.EnvVar{{Name: "BUNDLE_PATH", Value: protocol.HomeDir + "/bundle"}},
		setup:      words("bundle install"),
		registries: []string{"rubygems.org", "index.rubygems.org"},
		mentioned:  hostsIn(rubySource, p.text("Gemfile"), p.text("Gemfile.lock")),
	}
	if p.has("Gemfile.lock") {
		// Bundler would otherwise rewrite the lockfile, which setup may not. The agent may.
		t.setup = append(words("env BUNDLE_FROZEN=true"), t.setup...)
		if !linuxGems.MatchString(p.text("Gemfile.lock")) {
			t.notes = append(t.notes, "Gemfile.lock has no platform for Linux, so setup will fail: run bundle lock --add-platform x86_64-linux, and commit that.")
		}
	}
	declared := p.declared("Gemfile*", "*.gemspec")
	check := func(name, line string) {
		t.checks = append(t.checks, v1alpha1.Check{Name: name, Command: words("bundle exec " + line)})
	}

	linters := []struct{ program, gem, config string }{{"standardrb", "standard", ".standard*.yml"}, {"rubocop", "rubocop", ".rubocop*.yml"}}
	for _, linter := range linters {
		uses := slices.DeleteFunc(runs(p.gates(), linter.program), func(args []string) bool { return slices.ContainsFunc(args, rubyFix.MatchString) })
		if len(uses) > 0 && strings.Contains(declared, linter.gem) {
			check("lint", linter.program+" "+strings.Join(uses[0], " "))
			break
		}
		if p.matches(linter.config) {
			t.omit(linter.program, notInCI)
		}
	}

	switch {
	case !p.matches("test/**/*_test.rb", "test/**/test_*.rb", "spec/**/*_spec.rb"):
	case railsServer.MatchString(p.text("config/database.yml")):
		t.omit("The test suite", needsDatabase)
	case p.matches("spec/**/*_spec.rb") && strings.Contains(declared, "rspec"):
		check("test", "rspec")
	case p.has("bin/rails") && p.matches("test/**/*_test.rb"):
		check("test", "bin/rails test")
	case rakeTest.MatchString(p.text("Rakefile")) && (rakeGem.MatchString(declared) || strings.Contains(declared, "rails")):
		check("test", "rake test")
	default:
		t.omit("The test suite", "init found no RSpec, Rails or Rake task that runs it")
	}
	return t
}
