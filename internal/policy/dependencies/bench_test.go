package dependencies

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"testing"
)

// BenchmarkParse reads each lockfile at two sizes. Equal MB/s shows linear time.
func BenchmarkParse(b *testing.B) {
	hash := strings.Repeat("0123456789abcdef", 4)
	for _, f := range []struct{ name, path, head, entry, tail string }{
		{
			"npm", "package-lock.json", `{"packages": {`,
			`"node_modules/p#": {"version": "1.0.0", "resolved": "https://example.com/p#/-/p#-1.0.0.tgz", "integrity": "HASH", "dependencies": {"p0": "^1"}},` + "\n",
			`"": {}}}`,
		},
		{"yarn-classic", "yarn.lock", "", "p#@^1:\n  version \"1.0.0\"\n  resolved \"https://example.com/p#/-/p#-1.0.0.tgz\"\n  integrity HASH\n\n", ""},
		{"yarn-berry", "yarn.lock", "__metadata:\n  version: 8\n", "\"p#@npm:^1\":\n  version: 1.0.0\n  resolution: \"p#@npm:1.0.0\"\n  checksum: HASH\n  linkType: hard\n\n", ""},
		{"pnpm", "pnpm-lock.yaml", "lockfileVersion: '9.0'\npackages:\n", "  p#@1.0.0:\n    resolution: {integrity: sha512-HASH}\n    engines: {node: '>=18'}\n\n", ""},
		{"go", "go.sum", "", "example.com/p# v1.0.0 h1:HASH\n", ""},
		{"pip", "requirements.txt", "", "p#==1.0.0 \\\n    --hash=sha256:HASH\n", ""},
		{"uv", "uv.lock", "", "[[package]]\nname = \"p#\"\nsource = { registry = \"https://example.com\" }\nwheels = [\n  { hash = \"HASH\", size = 1 },\n]\n", ""},
		{"cargo", "Cargo.lock", "", "[[package]]\nname = \"p#\"\nversion = \"1.0.0\"\nsource = \"registry+https://example.com\"\nchecksum = \"HASH\"\n", ""},
		{"gradle", "gradle.lockfile", "", "org.example:p#:1.0.0=compileClasspath,runtimeClasspath\n", ""},
		{"bundler", "Gemfile.lock", "GEM\n  specs:\n", "    p# (1.0.0)\n      p0 (>= 1.0, < 2)\n", ""},
		{"composer", "composer.lock", `{"packages": [`, `{"name": "a/p#", "version": "1.0.0", "dist": {"type": "zip", "reference": "HASH"}},` + "\n", `{"name": "a/p0"}]}`},
		{"nuget", "packages.lock.json", `{"dependencies": {"net8.0": {`, `"p#": {"type": "Transitive", "resolved": "1.0.0", "contentHash": "HASH"},` + "\n", `"p0": {}}}}`},
	} {
		for _, megabytes := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s/%dMB", f.name, megabytes), func(b *testing.B) {
				file, entry, count := bytes.NewBufferString(f.head), strings.ReplaceAll(f.entry, "HASH", hash), 0
				for ; file.Len() < megabytes*1e6; count++ {
					file.WriteString(strings.ReplaceAll(entry, "#", strconv.Itoa(count)))
				}
				file.WriteString(f.tail)
				b.SetBytes(int64(file.Len()))
				for b.Loop() {
					if deps, err := Parse(f.path, file.Bytes()); err != nil || len(deps) != count {
						b.Fatalf("got %d of %d packages: %v", len(deps), count, err)
					}
				}
			})
		}
	}
}
