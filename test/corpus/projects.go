package main

// project is a public repository that cases change.
type project struct{ language, repository, commit string }

// projects are by the name that cases give. README.md has their licences and authors.
var projects = map[string]project{
	"javascript": {"JS and TS", "visionmedia/bytes.js", "9ddc13b6c66e0cb293616fba246e05db4b6cef4d"},
	"typescript": {"JS and TS", "unjs/scule", "8f56148d820ed5aa93ff71f33566fcae5edfef0e"},
	"go":         {"Go", "dustin/go-humanize", "4d1d9082551ec085912e7d2253a33ae547fca000"},
	"python":     {"Python", "pallets/itsdangerous", "672971d66a2ef9f85151e53283113f33d642dabd"},
	"java":       {"Java", "zafarkhaja/jsemver", "75b5abe97ca55c4569ea84e09330db22a0df2db7"},
	"rust":       {"Rust", "rapidfuzz/strsim-rs", "43d44436d598e7d4de576e69b5c0c488026e2777"},
	"ruby":       {"Ruby", "liufengyun/hashdiff", "d6ac7e74ee5b362e067e27312ec7545c7845ce45"},
}
