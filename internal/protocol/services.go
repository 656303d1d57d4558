package protocol

import (
	"slices"
	"time"
)

// ServicePatience is how long a check waits for each of its services.
const ServicePatience = time.Minute

// Services lists those of Checks, each once.
func (t Task) Services() []ResolvedService {
	var services []ResolvedService
	for _, check := range t.Checks() {
		for _, service := range check.Services {
			if !slices.ContainsFunc(services, service.Same) {
				services = append(services, service)
			}
		}
	}
	return services
}

// Same reports whether one container can be both services, whatever they are called.
func (s ResolvedService) Same(other ResolvedService) bool {
	return s.Image == other.Image && s.Port == other.Port && s.RunAsUser == other.RunAsUser &&
		slices.Equal(s.Command, other.Command) && slices.Equal(s.Env, other.Env)
}
