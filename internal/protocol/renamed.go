package protocol

// Former names, which the API has too.
type (
	Activity   = PodActivity
	Usage      = ModelUsage
	Check      = ResolvedCheck
	Checkout   = StoredCheckout
	Command    = ResolvedCommand
	Directives = DirectivesSource
	Embeddings = ResolvedEmbeddings
	Escalation = ResolvedEscalation
	Forge      = ForgeAccess
	Memory     = ResolvedMemory
	Model      = ResolvedModel
	Prices     = MicroPrices
	Registry   = RegistryAccess
	Repository = RepositoryAccess
	Result     = CheckResult
	Scenario   = ScenarioDemand
	Service    = ResolvedService
)
