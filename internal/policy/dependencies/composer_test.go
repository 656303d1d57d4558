package dependencies

var composerSamples = []sample{
	{name: "composer.json", path: "composer.json", want: "v/a v/b", text: `{"name": "v/own",
  "require": {"php": "^8", "ext-json": "*", "V/A": "^1"}, "require-dev": {"v/b": "1 as 2"},
  "conflict": {"v/no": "*"}, "replace": {"v/no": "*"}, "suggest": {"v/no": ""}}`},
	{name: "empty group", path: "composer.json", text: `{"require": []}`},
	{name: "group as list", path: "composer.json", text: `{"require": ["v/a"]}`, wantErr: "must be a map"},
	{name: "lock", path: "composer.lock", want: "v/a v/b", text: `{"packages": [{"name": "v/a", "require-dev": {"v/no": "1"}}], "packages-dev": [{"name": "v/b"}]}`},
}
