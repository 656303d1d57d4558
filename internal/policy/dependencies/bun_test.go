package dependencies

import (
	"encoding/binary"
	"strings"
	"testing"
)

var bunSamples = []sample{
	{name: "bun.lock", path: "bun.lock", want: "@s/b a c d e f swapped", text: `{
  "lockfileVersion": 1, // "no"
  "workspaces": {
    "": {"name": "own", "dependencies": {"alias": "npm:a@1", "e": "1", "w": "workspace:*",},},
  },
  /* "no" */
  "packages": {
    "alias": ["a@1.0.0", "", {"dependencies": {"@s/b": "1", "f": "1"}, "peerDependencies": {"no": "1"}}, "sha512-//,]"],
    "alias/@s/b": ["@s/b@1.0.0", "", {}, ""],
    "c": ["c@github:someone/d#1", {}, "tag"],
    "swapped": ["swapped@1.0.0", "https://example.com/a/-/a-1.0.0.tgz", {}, ""],
    "w": ["w@workspace:w"],
  }
}`},
	{name: "bun.lock with no name", path: "bun.lock", text: `{"packages": {"a": []}}`, wantErr: "names no package"},
	{name: "bun.lock with an open comment", path: "bun.lock", text: "{\n/* }", wantErr: "line 2: invalid JSON"},
}

// bunBinaryOf lays out the project itself, a short name, and a long name that is fetched from another package's address.
func bunBinaryOf(version uint32) []byte {
	const long = "@scope/longer" + "https://example.com/b/-/b-1.0.0.tgz"
	put := binary.LittleEndian.AppendUint64
	size := bunSourceSize[version]
	data := append(binary.LittleEndian.AppendUint32([]byte(bunMagic), version), make([]byte, 40)...)
	data = append(put(put(put(put(put(data, 3), 8), 8), 128), 128+48+3*size), 0, 0)
	data = append(put(append(data, "own\x00\x00\x00\x00\x00a\x00\x00\x00\x00\x00\x00\x00"...), 1<<63|13<<32), make([]byte, 24)...)
	for _, source := range [][2]uint64{{bunRoot, 0}, {bunRegistry, 0}, {bunRegistry, 1<<63 | uint64(len(long)-13)<<32 | 13}} {
		data = append(put(put(data, source[0]), source[1]), make([]byte, size-min(size, 16))...)
	}
	for _, buffer := range []string{"", "", "", "", "", long} {
		start := uint64(len(data) + 16)
		data = append(put(put(data, start), start+uint64(len(buffer))), buffer...)
	}
	return data
}

func TestBunBinary(t *testing.T) {
	for _, s := range []sample{
		{text: string(bunBinaryOf(2)), want: "@scope/longer a b"},
		{text: string(bunBinaryOf(3)), want: "@scope/longer a b"},
		{text: string(bunBinaryOf(4)), wantErr: "known version"},
		{text: string(bunBinaryOf(3)[:200]), wantErr: "cut short"},
		{text: strings.Repeat("text", 100), wantErr: "known version"},
	} {
		s.path = "bun.lockb"
		s.check(t, NPM)
	}
}
