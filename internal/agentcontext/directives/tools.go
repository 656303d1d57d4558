package directives

// The names of the MCP tools.
const (
	ToolRead   = "read_directive"
	ToolADRs   = "adr_index"
	ToolPDRs   = "pdr_index"
	ToolChDRs  = "chdr_index"
	ToolCDRs   = "cdr_index"
	ToolRadar  = "tech_radar"
	ToolSearch = "search_directives"
	ToolRecord = "record_decision"
)

// Tools lists the MCP tools of a run. A read-only run cannot record a decision.
func (d *Directives) Tools(writable bool) []Tool {
	var tools []Tool
	if d != nil && (d.Configured || len(d.Entries) > 0) {
		tools = []Tool{
			{ToolRead, "Read one of the team's context modules, records or skills in full, or its constitution."},
			{ToolADRs, "List the architecture decisions (ADRs). Look here before you choose a stack or a pattern."},
			{ToolPDRs, "List the product decisions (PDRs): feature scope, personas and pricing."},
			{ToolChDRs, "List why things changed (ChDRs): reverts, hotfixes, workarounds and abandoned changes."},
			{ToolCDRs, "List the team's context modules (CDRs): rules, personas and examples."},
			{ToolSearch, "Search all of the team's modules, records and skills, by words, class and status."},
		}
		if d.Radar != "" {
			tools = append(tools, Tool{ToolRadar, "Look a technology up in the team's tech radar before you adopt it."})
		}
	}
	if writable {
		tools = append(tools, Tool{ToolRecord, "Record a decision that you made or found as a draft for the team to confirm. " +
			"The draft travels with your change, whatever its scope."})
	}
	return tools
}
