package contract

import (
	"cmp"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

var (
	harnessAPIs = map[v1alpha1.Harness]v1alpha1.ModelAPI{
		v1alpha1.HarnessClaudeCode: v1alpha1.ModelAPIMessages,
		v1alpha1.HarnessCodex:      v1alpha1.ModelAPIResponses,
		v1alpha1.HarnessCline:      v1alpha1.ModelAPIChat,
	}
	baseURLs = map[v1alpha1.ModelAPI]string{
		v1alpha1.ModelAPIMessages:  "https://api.anthropic.com",
		v1alpha1.ModelAPIResponses: "https://api.openai.com/v1",
		v1alpha1.ModelAPIChat:      "https://api.openai.com/v1",
	}
)

// Model spells out an agent's model, with its defaults. It is nil if the agent has none.
func Model(agent v1alpha1.Agent) *protocol.ResolvedModel {
	m := agent.Model
	if m == nil {
		return nil
	}
	api := cmp.Or(harnessAPIs[agent.Harness], m.API)
	model := &protocol.ResolvedModel{Name: m.Name, API: string(api), Key: secretKey(m.Credentials), BaseURL: strings.TrimRight(cmp.Or(m.BaseURL, baseURLs[api]), "/")}
	if p := m.Prices; p != nil {
		model.Prices = protocol.MicroPrices{
			Input:      p.Input.Micros(),
			Output:     p.Output.Micros(),
			CacheRead:  cmp.Or(p.CacheRead, p.Input).Micros(),
			CacheWrite: cmp.Or(p.CacheWrite, p.Input).Micros(),
		}
	}
	return model
}

// Registries spells out the contract's package registries.
func (t Terms) Registries() []protocol.RegistryAccess {
	var registries []protocol.RegistryAccess
	for _, r := range t.Contract.Spec.Sandbox.Registries {
		registries = append(registries, protocol.RegistryAccess{URL: r.URL, Token: secretKey(&r.Credentials), Username: r.Username})
	}
	return registries
}

func secretKey(ref *v1alpha1.SecretKeyReference) protocol.SecretKey {
	ref = cmp.Or(ref, &v1alpha1.SecretKeyReference{})
	return protocol.SecretKey{Secret: ref.Name, Key: ref.Key}
}
