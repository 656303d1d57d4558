package dependencies

var denoSamples = []sample{
	{name: "deno.jsonc", path: "deno.jsonc", want: "@s/b @std/path a c d e f g h", text: `{
  // "no": "npm:no"
  "imports": {
    "alias": "npm:a@1/sub", "b/": "npm:/@s/b@1/", "path": "jsr:@std/path@^1", "no/": "./src/",
    "x": "https://esm.sh/v135/*c@1?dev", "y": "https://cdn.jsdelivr.net/npm/d/+esm", "z": "https://deno.land/x/e@v1/mod.ts",
    "f/": "https://example.com/lib/",
  },
  "scopes": {"./old/": {"alias": "npm:g"}},
  "compilerOptions": {"jsx": "precompile", "jsxImportSource": "npm:h@10"},
  "importMap": "import_map.json",
}`},
	{name: "import map", path: "import_map.json", text: `{"imports": {"x": "npm:a"}}`, want: "a"},
	{name: "import map of another name", path: "deno.json", text: `{"importMap": "deps.json"}`, wantDoubt: `includes "deps.json"`},
	{name: "deno.lock 1", path: "deno.lock", text: `{"https://unpkg.com/a@1/a.js": "0"}`, want: "a"},
	{name: "deno.lock 2", path: "deno.lock", text: `{"version": "2", "remote": {}, "npm": {"specifiers": {"a@1": "a@1.0.0"}, "packages": {"b@1.0.0": {}}}}`, want: "a b"},
	{name: "deno.lock 3", path: "deno.lock", text: `{"version": "3", "packages": {"specifiers": {"npm:a@1": "npm:a@1.0.0"}, "jsr": {"@s/b@1.0.0": {}}, "npm": {"c@1.0.0": {}}}}`, want: "@s/b a c"},
	{name: "deno.lock 5", path: "deno.lock", want: "@s/b a c d", text: `{"version": "5", "specifiers": {"npm:a@1": "1.0.0"},
"jsr": {"@s/b@1.0.0": {}}, "npm": {"c@1.0.0_a@1.0.0": {}}, "redirects": {"https://example.com/x": "https://esm.sh/d@1"}}`},
}
