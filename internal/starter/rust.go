package starter

import (
	"slices"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

func rust(p *project, _ bool) toolchain {
	t := toolchain{name: "Rust", image: "rust:1", registries: []string{"index.crates.io", "static.crates.io"}}
	// Cargo.lock names crates.io by the address of its old git index.
	t.mentioned = p.hosts("Cargo.toml", ".cargo/config.toml")
	locked := ""
	if p.has("Cargo.lock") {
		locked = " --locked"
	}
	settings := []string{"**/Cargo.toml", ".cargo", "rust-toolchain*"}

	// The image has neither tool, so only a project that configures one pays for the download.
	var setup []string
	if p.has("rustfmt.toml", ".rustfmt.toml") {
		setup = append(setup, "rustup component add rustfmt")
		t.checks = append(t.checks, v1alpha1.Check{
			Name: "format", Command: words("cargo fmt --all --check"), DefinedBy: globs(slices.Concat(settings, []string{"**/*rustfmt.toml"})...),
		})
	}
	if p.has("clippy.toml", ".clippy.toml") {
		setup = append(setup, "rustup component add clippy")
		t.checks = append(t.checks, v1alpha1.Check{
			Name: "lint", Command: words("cargo clippy --workspace" + locked + " -- --deny warnings"), DefinedBy: globs(slices.Concat(settings, []string{"**/*clippy.toml"})...),
		})
	}
	if len(setup) > 0 || p.has("rust-toolchain", "rust-toolchain.toml") {
		t.registries = append(t.registries, "static.rust-lang.org")
	}
	t.setup = shell(append(setup, "cargo fetch"+locked)...)
	t.checks = append(t.checks, v1alpha1.Check{Name: "test", Command: words("cargo test --workspace" + locked), DefinedBy: globs(settings...)})
	return t
}
