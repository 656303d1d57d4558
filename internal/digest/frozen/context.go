package frozen

// Context is what a lane's bundle is built from. Definition is still empty when it is hashed.
type Context struct {
	Definition string   `json:"definition"`
	Brief      string   `json:"brief"`
	Acceptance []string `json:"acceptance,omitempty"`
	Issue      struct {
		URL  string `json:"url,omitempty"`
		Text string `json:"text,omitempty"`
	} `json:"issue,omitzero"`
	Documents []struct {
		Name string `json:"name,omitempty"`
		Text string `json:"text,omitempty"`
		Path string `json:"path,omitempty"`
	} `json:"documents,omitempty"`
	Overrides struct {
		Product *string `json:"product,omitempty"`
		System  *string `json:"system,omitempty"`
		Style   *string `json:"style,omitempty"`
		Memory  *string `json:"memory,omitempty"`
	} `json:"overrides,omitzero"`
	Scope       []string `json:"scope,omitempty"`
	ReadOnly    bool     `json:"readOnly,omitempty"`
	Rules       Rules    `json:"rules"`
	PromptBytes int      `json:"promptBytes"`
	SystemMap   string   `json:"systemMap"`
	Directives  *struct {
		Repository struct {
			URL    string `json:"url"`
			Secret string `json:"secret,omitempty"`
		} `json:"repository"`
		Ref  string `json:"ref,omitempty"`
		Path string `json:"path,omitempty"`
	} `json:"directives,omitempty"`
	Skills []string `json:"skills,omitempty"`
	Memory struct {
		Days       int `json:"days,omitempty"`
		Embeddings *struct {
			Model   string `json:"model"`
			BaseURL string `json:"baseURL"`
			Key     struct {
				Secret string `json:"secret"`
				Key    string `json:"key"`
			} `json:"key,omitzero"`
		} `json:"embeddings,omitempty"`
	} `json:"memory,omitzero"`
}
