package scaffold

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// otherRust marks a job on another toolchain than the image's, where rustfmt takes other
// options and Clippy has other lints.
var otherRust = regexp.MustCompile(`nightly|rust-toolchain@(?:clippy|1\.)|(?:toolchain:|rust:|rustup default)\s*["']?1\.\d`)

func rust(p *project, _ bool) toolchain {
	t := toolchain{name: "Rust", image: "rust:1", registries: []string{"index.crates.io", "static.crates.io"}}
	// Cargo.lock names crates.io by the address of its old git index.
	t.mentioned = p.hosts("Cargo.toml", ".cargo/config.toml")
	locked := ""
	if p.has("Cargo.lock") {
		locked = " --locked"
	}

	// rustup follows the project's own pin, here as in CI.
	jobs, pinned := p.gates(), p.has("rust-toolchain", "rust-toolchain.toml")
	if !pinned {
		jobs = slices.DeleteFunc(jobs, otherRust.MatchString)
	}
	var setup []string
	for _, tool := range []struct{ check, component, command, needs string }{
		{"format", "rustfmt", "cargo fmt", "--check"},
		{"lint", "clippy", "cargo clippy", ""},
	} {
		config := "*" + tool.component + ".toml"
		uses := slices.DeleteFunc(runs(jobs, tool.command), func(args []string) bool {
			return tool.needs != "" && !slices.Contains(args, tool.needs) || slices.Contains(args, "--fix") || slices.Contains(args, "--target")
		})
		if len(uses) > 0 {
			// The image has neither tool.
			setup = append(setup, "rustup component add "+tool.component)
			t.checks = append(t.checks, v1alpha1.Check{Name: tool.check, Command: append(words(tool.command), uses[0]...)})
		} else if p.matches(config) {
			t.omit(tool.component, notInCI+" on this toolchain")
		}
	}
	if len(setup) > 0 || pinned {
		t.registries = append(t.registries, "static.rust-lang.org")
	}
	t.setup = shell(append(setup, "cargo fetch"+locked)...)

	test := "cargo test --workspace"
	if strings.Contains(p.text("Cargo.toml"), "default-members") { // the others are not meant to build everywhere
		test = "cargo test"
	}
	t.checks = append(t.checks, v1alpha1.Check{Name: "test", Command: words(test + locked)})
	return t
}
