package model

import (
	"fmt"
	"strings"
	"testing"

	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

func TestInspect(t *testing.T) {
	with := func(fields string) string { return `{"model":"m",` + fields + `}` }
	content := func(part string) string { return with(`"messages":[{"role":"user","content":[` + part + `]}]`) }
	// An empty value means that the body is allowed.
	for body, want := range map[string]string{
		"{\r\n \"mod\\u0065l\" : \"m\" }": "",
		`{"model":"M"}`:                   `asks for "M"`,
		`{"model":["m"]}`:                 "only the model",
		`{"Model":"m"}`:                   "only the model",
		`{}`:                              "only the model",
		`[{"model":"m"}]`:                 "object",
		plain + `{"model":"x"}`:           "not valid JSON",

		with(`"model":"x"`):                         "twice",
		with(`"MODEL":"x"`):                         "twice",
		with(`"mod\u0065l":"x"`):                    "twice",
		with(`"fallbacks":[{"model":"x"}]`):         "another model",
		with(`"modelſ":["x"]`):                      "another model",
		with(`"background":true`):                   "background",
		with(`"background":false,"mcp_servers":[]`): "",
		with(`"mcp_servers":[{"name":"a"}]`):        "sandbox.egress",
		with(`"web_search_options":{}`):             "sandbox.egress",
		with(`"prompt":{"id":"p"}`):                 "prompt",

		with(`"tools":[{"name":"WebFetch","input_schema":{"url":"a","URL":"b"}},{"type":"bash_20250124"}]`): "",
		with(`"tools":[{"type":"namespace","tools":[{"type":"function"},{"type":"custom"}]}]`):              "",
		with(`"tools":[{"type":"shell","environment":{"type":"local"}}]`):                                   "",
		with(`"tools":[{"type":"shell","environment":{"type":"container_auto"}}]`):                          `"shell"`,
		with(`"tools":[{"type":"function"}, {"type":"web_search"}]`):                                        "web_search",
		with(`"Tools" : [ {"type":"web_fetch_20250910"} ]`):                                                 "web_fetch",
		with(`"tools":[{"type":"mcp","type":"function"}]`):                                                  "twice",
		with(`"tools":[{"type":"advisor_20260301","model":"x"}]`):                                           "advisor",
		with(`"tools":[{"type":"namespace","tools":[{"type":"code_interpreter"}]}]`):                        "code_interpreter",
		with(`"input":[{"type":"additional_tools","tools":[{"type":"mcp"}]}]`):                              `"mcp"`,
		with(`"input":[{"output":[{"type":"input_file","file_url":"https://a.test"}]}]`):                    "inline",
		with(`"input":[{"content":[{"type":"input_image","image_url":"data:image/png;base64,AA"}]}]`):       "",

		content(`{"type":"tool_addition","tool":{"definition":{"type":"code_execution_20250825"}}}`):     "code_execution",
		content(`{"type":"tool_use","input":{"url":"https://a.test","tools":[{"type":"mcp"}]}}`):         "",
		content(`{"type":"tool_result","content":[{"source":{"type":"url","url":"https://a.test/b"}}]}`): "inline",
		content(`{"type":"image_url","image_url":{"url":"https://a.test"}}`):                             "inline",
		content(`{"type":"image_url","image_url":{"url":"data:image/png;base64,AA"}}`):                   "",
		content(`{"type":"file","file":{"file_data":"AAAA"}}`):                                           "",
		content(strings.Repeat(`{"content":`, 20) + "1" + strings.Repeat("}", 20)):                       "nested",
	} {
		_, err := inspect(protocol.ResolvedModel{Name: "m", API: protocol.APIChat}, []byte(body))
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", body, err, want)
		}
	}
}

func TestAChatStreamIsAskedForUsage(t *testing.T) {
	got, err := inspect(protocol.ResolvedModel{Name: "m", API: protocol.APIChat},
		[]byte(`{"model":"m","seed":12345678901234567890,"stream":true,"Stream_Options":{"Include_Usage":false,"other":1}}`))
	want := `{"model":"m","seed":12345678901234567890,"stream":true,"stream_options":{"include_usage":true,"other":1}}`
	if err != nil || string(got.body) != want {
		t.Errorf("got %s, %v", got.body, err)
	}
}
