# Health checks for Argo CD, as a patch:
#   kubectl patch configmap argocd-cm -n argocd --type merge --patch-file config/gitops/argocd-cm.yaml
data:
  resource.customizations.health.lanekeeper.dev_AgentLane: |
    local status = obj.status or {}
    if status.observedGeneration ~= obj.metadata.generation then
      return {status = "Progressing", message = "The controller has yet to see this generation."}
    end

    local why = {}
    for _, condition in ipairs(status.conditions or {}) do
      if condition.type == "Ready" then why = condition end
    end

    local byPhase = {Succeeded = "Healthy", Blocked = "Degraded", Failed = "Degraded", Cancelled = "Degraded"}
    local byReason = {AwaitingSignOff = "Suspended", AwaitingMerge = "Suspended", Suspended = "Suspended", MergedUnverified = "Degraded"}
    return {status = byReason[why.reason] or byPhase[status.phase] or "Progressing", message = why.message}

  resource.customizations.health.lanekeeper.dev_BackpressureContract: |
    local status = obj.status or {}
    if status.observedGeneration == obj.metadata.generation then
      for _, condition in ipairs(status.conditions or {}) do
        if condition.type == "Ready" then
          return {status = condition.status == "True" and "Healthy" or "Degraded", message = condition.message}
        end
      end
    end
    return {status = "Progressing", message = "The controller has yet to see this generation."}
