package frozen

import "encoding/json"

// Check is a check that runs in a lane's pod. Step and Definition are still zero when it is hashed.
type Check struct {
	Name       string   `json:"name"`
	Step       int      `json:"step"`
	Command    Command  `json:"command"`
	Inputs     []string `json:"inputs,omitempty"`
	Definition string   `json:"definition"`
	Image      string   `json:"image,omitempty"`
	Services   []struct {
		Name      string   `json:"name"`
		Image     string   `json:"image"`
		Command   []string `json:"command,omitempty"`
		Env       []string `json:"env,omitempty"`
		Port      int      `json:"port"`
		RunAsUser int64    `json:"runAsUser,omitempty"`
	} `json:"services,omitempty"`
	JUnit    []string `json:"junit,omitempty"`
	Coverage string   `json:"coverage,omitempty"`
}

// Command is that of a check, or of setup.
type Command struct {
	Args    []string `json:"args"`
	Timeout int64    `json:"timeout"`
	Env     []string `json:"env,omitempty"`
}

// Limits are a sandbox's. Each is a quantity in Kubernetes' canonical spelling.
type Limits struct {
	CPU              json.Marshaler `json:"cpu,omitempty"`
	Memory           json.Marshaler `json:"memory,omitempty"`
	EphemeralStorage json.Marshaler `json:"ephemeral-storage,omitempty"`
}

// Checkout is what is checked out beside the base's files.
type Checkout struct {
	Depth      int `json:"depth,omitempty"`
	Submodules []struct {
		URL         string `json:"url"`
		Credentials *struct {
			Name string `json:"name"`
		} `json:"credentials,omitempty"`
	} `json:"submodules,omitempty"`
}

// LFSPointer goes into the name of a snapshot.
type LFSPointer struct {
	OID  string `json:"oid"`
	Size int64  `json:"size"`
}

// Committee is the reviewer agents, and how their votes count.
type Committee struct {
	Members   []Member `json:"members"`
	Threshold int      `json:"threshold,omitempty"`
	Quorum    int      `json:"quorum,omitempty"`
}

// Member is one of a Committee.
type Member struct {
	Name       string   `json:"name"`
	Agent      string   `json:"agent"`
	Focus      string   `json:"focus,omitempty"`
	DefinedBy  []string `json:"definedBy,omitempty"`
	SignsOffAs string   `json:"signsOffAs,omitempty"`
}

// Agent is the one that a Member runs.
type Agent struct {
	Name    string   `json:"name"`
	Harness string   `json:"harness"`
	Image   string   `json:"image,omitempty"`
	Command []string `json:"command,omitempty"`
	Env     []struct {
		Name  string `json:"name"`
		Value string `json:"value,omitempty"`
	} `json:"env,omitempty"`
	Model *struct {
		Name        string `json:"name"`
		API         string `json:"api,omitempty"`
		BaseURL     string `json:"baseURL,omitempty"`
		Credentials *struct {
			Name string `json:"name"`
			Key  string `json:"key"`
		} `json:"credentials,omitempty"`
		Prices *struct {
			Input      string `json:"input"`
			Output     string `json:"output"`
			CacheRead  string `json:"cacheRead,omitempty"`
			CacheWrite string `json:"cacheWrite,omitempty"`
		} `json:"prices,omitempty"`
	} `json:"model,omitempty"`
	StopRefusals *int `json:"stopRefusals,omitempty"`
}
