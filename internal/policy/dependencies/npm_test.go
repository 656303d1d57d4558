package dependencies

import (
	"os"
	"testing"
)

func TestLockfilesOfRealTools(t *testing.T) {
	const want = "@types/ms debug is-buffer is-even is-number is-odd js-tokens kind-of loose-envify react use-sync-external-store"
	for file, path := range map[string]string{
		"npm-1": "package-lock.json", "npm-2": "npm-shrinkwrap.json", "npm-3": "package-lock.json",
		"yarn-classic": "yarn.lock", "yarn-berry": "yarn.lock",
		"pnpm-5": "pnpm-lock.yaml", "pnpm-6": "pnpm-lock.yaml", "pnpm-9": "pnpm-lock.yaml",
	} {
		t.Run(file, func(t *testing.T) {
			data, err := os.ReadFile("testdata/" + file + ".txt")
			if err != nil {
				t.Fatal(err)
			}
			sample{path: path, text: string(data), want: want}.check(t, NPM)
		})
	}
}

var npmSamples = []sample{
	{name: "groups", path: "package.json", want: "@s/c a b d e", text: `{
  "name": "own", "scripts": {"no": "x"}, "keywords": ["no"],
  "dependencies": {"a": "^1", "local": "workspace:*"}, "devDependencies": {"B": "latest"},
  "optionalDependencies": {"@s/c": "*"}, "peerDependencies": {"d": ">=1 <2"}, "bundledDependencies": ["e"]
}`},
	{name: "aliases", path: "package.json", want: "@s/b a c d e f", text: `{"bundleDependencies": ["x1"], "dependencies": {
  "x1": "npm:a@1", "x2": "npm:@s/b@^2", "x3": "NPM:c", "d": "npm:^1.0.0", "e": "npm:latest",
  "x4": "patch:x4@npm%3Af@1#./fix.patch"}}`},
	{name: "addresses", path: "package.json", want: "@s/b a c d e f g h i x", text: `{"dependencies": {
  "x": "https://example.com/a/-/a-1.0.0.tgz", "x": "https://example.com/npm/@s%2fb/-/b-1.0.0.tgz",
  "x": "github:o/c#v1", "x": "o/d", "x": "git+ssh://git@example.com:o/e.git#main",
  "x": "https://example.com/o/f/archive/refs/tags/v1.tar.gz", "x": "file:vendor/g-1.2.3.tgz",
  "x": "https://example.com/no/-/../../h/-/h-1.0.0.tgz", "x": "https://example.com/o/i/-/archive/v1/i-v1.tar.gz",
  "x": "file:../no", "x": "../no"}}`},
	{name: "overrides", path: "package.json", want: "a b c d e f", text: `{
  "overrides": {"pinned": "1.0.0", "x": "npm:a@1", "y": {".": "npm:b@1", "z": "$@s/no"}},
  "resolutions": {"**/x": "npm:c@1", "pinned": "2"}, "workspaces": {"catalog": {"f": "1"}},
  "pnpm": {"overrides": {"x>y": "github:o/d", "gone": "-"}, "packageExtensions": {"x@1": {"dependencies": {"e": "1"}}}}}`},
	{
		name: "repeated and recased keys", path: "package.json", want: "a b",
		text: `{"dependencies":{"x":"npm:a@1","x":"npm:\u0062@1"},"Dependencies":{"no":"1"},"dependencies":null}`,
	},
	{name: "no dependencies", path: "package.json", text: `{"workspaces": ["packages/*"]}`},
	{name: "empty", path: "package.json", wantErr: "invalid JSON"},
	{name: "trailing comma", path: "package.json", text: "{\n\"a\": 1,\n}", wantErr: "line 3: invalid JSON"},
	{name: "trailing data", path: "package.json", text: "{} {}", wantErr: "invalid JSON"},
	{name: "top-level list", path: "package.json", text: "[]", wantErr: "must be a map"},
	{name: "group as list", path: "package.json", text: "{\n\"dependencies\": [\"a\"]}", wantErr: `line 2: "dependencies" must be a map`},

	{name: "lock", path: "package-lock.json", want: "@s/b a c d disguise e", text: `{"packages": {
  "": {"name": "own", "dependencies": {"x": "npm:a@1", "w": "*", "e": "1"}},
  "packages/w": {"name": "w"}, "node_modules/w": {"link": true, "resolved": "packages/w"},
  "node_modules/x": {"name": "a"}, "node_modules/x/node_modules/@s/b": {}, "packages/w/node_modules/c": {},
  "node_modules/disguise": {"resolved": "https://example.com/d/-/d-1.0.0.tgz"}}}`},
	{name: "lock 1", path: "package-lock.json", want: "a b", text: `{"dependencies": {
  "own": {"version": "file:packages/own"}, "x": {"version": "npm:a@1.0.0", "dependencies": {"b": {"version": "1.0.0"}}}}}`},

	{name: "yarn", path: "yarn.lock", want: "@s/a b c d", text: `# no@1:
"@s/a@^1", "@s/a@^1.1":
  version "1.1.0"

replaced@^2, "replaced@npm:b@3":
  version "3.0.0"

c@1:
  resolved "https://example.com/d/-/d-1.0.0.tgz#abc"
`},
	{name: "yarn conflict", path: "yarn.lock", text: "a@1:\n<<<<<<< HEAD\n", wantErr: "line 2"},
	{name: "berry", path: "yarn.lock", want: "a b c d", text: `__metadata:
  version: 8
"own@workspace:.":
  resolution: "own@workspace:."
"x@npm:a@1":
  resolution: "a@npm:1.0.0"
"b@patch:b@npm%3A1#p":
  resolution: "b@patch:b@npm%3A1.0.0#optional!builtin<compat/b>::version=1.0.0"
"c@npm:1":
  resolution: "c@npm:1.0.0::__archiveUrl=https%3A%2F%2Fexample.com%2Fd%2F-%2Fd-1.0.0.tgz"
`},

	{name: "pnpm", path: "pnpm-lock.yaml", want: "@s/b a c d e f g", text: `lockfileVersion: '9.0'
packages:
  /a/1.0.0_peer@2.0.0: {}
---
lockfileVersion: '9.0'
importers:
  .:
    dependencies:
      own: {specifier: 'workspace:*', version: 'link:own'}
      g: {specifier: ^1, version: 1.0.0}
packages:
  '/@s/b@1.0.0(peer@2.0.0)': {}
  example.com/o/c/0123abc: {name: c}
  d@https://example.com/o/e/tar.gz/0123abc: {}
snapshots:
  f@1.0.0(peer@2.0.0): {}
`},
	{name: "pnpm nameless", path: "pnpm-lock.yaml", text: "lockfileVersion: 9\npackages:\n  what: {}\n", wantErr: "line 3"},
	{name: "pnpm no version", path: "pnpm-lock.yaml", text: "a: b\n", wantErr: "lockfileVersion"},
	{name: "pnpm syntax", path: "pnpm-lock.yaml", text: "a: b\n c: d\n", wantErr: "invalid YAML: line 2"},
	{name: "catalogs", path: "pnpm-workspace.yaml", want: "a b c d", text: `packages: [no]
shared: &shared {a: ^1}
catalog:
  <<: *shared
  # no: 1
catalogs:
  old: {x: "npm:b@1"}
overrides: {x: "npm:c@1", pinned: 1.0.0}
configDependencies: {d: 1.0.0+sha512-x}
`},
}
