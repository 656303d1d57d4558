package dependencies

var cargoSamples = []sample{
	{name: "Cargo.toml", path: "Cargo.toml", want: "a-b c d e f g h i", text: `[package]
name = "own"
[dependencies]
a_b = "1"
# no = "1"
x1 = { package = "c", version = "1" }
x2.version = "1"
x2.package = "d"
[dev-dependencies.x3]
package = "e"
[target.'cfg(unix)'.build_dependencies]
f = "1"
[workspace.dependencies]
g = "1"
[patch.crates-io]
x4 = { package = "h", git = "https://example.com/h" }
[replace]
"i:1.0.0" = { path = "i" }
[features]
no = []
`},
	{name: "table and array", path: "Cargo.toml", text: "[[a]]\n[a]\n", wantErr: "line 2: invalid TOML"},
	{name: "Cargo.lock", path: "Cargo.lock", want: "real-name", text: `version = 4

[[package]]
name = "real_name"
version = "1.0.0"
source = "registry+https://example.com/index"

[[package]]
name = "own"
version = "1.0.0"
dependencies = [
 "real_name",
]
`},
}
